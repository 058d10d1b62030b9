/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhps2048677, as the passes of an NTT.
@
@ Length 1536 is here to be compared with the 1408 of ntt. It has one more pass, and a shorter base
@ multiplication. No sum needs reducing.
@
@ After a change, `python -m gen_table write ntruhps2048677` checks the bounds and renews the
@ twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=6, prime=2945473, middle="4, 4", degree=8, reduce=0
