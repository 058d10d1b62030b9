/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhps4096821, as the passes of an NTT.
@
@ Length 1728 is that of Alkim, Hwang and Yang. One factor 3 goes into Good and Thomas's first pass,
@ and the other two stay in the base multiplication. The prime lies well above 2 n q, so that no sum
@ needs reducing. Length 1664 is a little faster at zero wait states, but slower at 168 MHz.
@
@ After a change, `python -m gen_table write ntruhps4096821` checks the bounds and renews the
@ twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=6, prime=7774849, middle="4, 4", degree=9, reduce=0
