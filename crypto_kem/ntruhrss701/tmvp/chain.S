/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhrss701, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^13 leaves three of the 16 bits to spare. TMVP-4 or TMVP-5 would take them all in one split.
@ TMVP-3 takes one, so it can run three times, and that covers n = 701 with one coefficient of
@ padding.
@
@ `python -m gen_table chains 701 8192` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  26
    tmvp_split 3, 78, 26
    tmvp_split 3, 234, 78

    @ Symmetric operands take the same parts.
    tmvp_symmetric_split 234, 78
    tmvp_symmetric_ring 3, 702, 234, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  3, 702, 234, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
