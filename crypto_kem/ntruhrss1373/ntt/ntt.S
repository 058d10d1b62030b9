/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhrss1373, as the passes of an NTT.
@
@ Length 2816 holds a whole product of n = 1373 with two middle passes, by stopping at degree 11. q
@ = 2^14 calls for a prime of 26 bits, so the last inverse middle pass must reduce its sums.
@
@ After a change, `python -m gen_table write ntruhrss1373` checks the bounds and renews the
@ twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=8, prime=52019713, middle="4, 4", degree=11, reduce=1
