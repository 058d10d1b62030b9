/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps4096821, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^12 leaves four of the 16 bits to spare, and TMVP-5 and TMVP-3 take them all. A leaf of 56
@ would not fit the flash's cache, so TMVP-2, which loses no bit, halves it.
@
@ `python -m gen_table chains 821 4096` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  28
    tmvp_split 2, 56, 28
    tmvp_split 3, 168, 56

    @ Symmetric operands have their own parts, as their TMVP-5 would lose a bit too many.
    tmvp_leaf  32
    tmvp_split 3, 96, 32
    tmvp_split 3, 288, 96
    tmvp_symmetric_split 288, 96
    tmvp_symmetric_ring 3, 864, 288, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  5, 840, 168, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
