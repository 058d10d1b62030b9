/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps40961229, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^12 leaves four of the 16 bits to spare, and TMVP-5 and TMVP-3 take them all. Blocks of 84
@ are too long for a leaf, so TMVP-2, which loses no bit, halves them.
@
@ `python -m gen_table chains 1229 4096` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  42
    tmvp_split 2, 84, 42
    tmvp_split 3, 252, 84

    @ Symmetric operands have their own parts, as their TMVP-5 would lose a bit too many.
    tmvp_leaf  46
    tmvp_split 3, 138, 46
    tmvp_split 3, 414, 138
    tmvp_symmetric_split 414, 138
    tmvp_symmetric_ring 3, 1242, 414, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  5, 1260, 252, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
