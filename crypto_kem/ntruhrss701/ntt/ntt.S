/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhrss701, as the passes of an NTT.
@
@ Length 1408 pads a whole product less than the 1440 of Alkim, Hwang and Yang, in as many passes.
@ Its base multiplication, of degree 11 and not 15, also waits less for flash. The prime is large
@ enough that no sum needs reducing.
@
@ After a change, `python -m gen_table write ntruhrss701` checks the bounds and renews the twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=8, prime=13997057, middle="8", degree=11, reduce=0
