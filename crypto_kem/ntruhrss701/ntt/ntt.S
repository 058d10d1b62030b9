/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhrss701, as the passes of an NTT.
@
@ Length 1440 is that of Alkim, Hwang and Yang. Its factor 3 goes into Good and Thomas's first pass,
@ and its factor 15 stays in the base multiplication, which saves a pass over ntt_1536. The prime
@ lies well above 2 n q, so that no sum needs reducing.
@
@ After a change, `python -m gen_table write ntruhrss701` checks the bounds and renews the twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=6, prime=13637089, middle="8", degree=15, reduce=0
