/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhps2048509, as the passes of an NTT.
@
@ Length 1024 is the least that holds a whole product of n = 509. Two passes of radix 8 leave blocks
@ of degree 8. The prime is so small that no sum needs reducing.
@
@ After a change, `python -m gen_table write ntruhps2048509` checks the bounds and renews the
@ twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=8, prime=2149249, middle="8", degree=8, reduce=0
