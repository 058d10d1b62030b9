/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhrss1373, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^14 leaves two of the 16 bits to spare, so no split of four or more ways is exact. Two
@ TMVP-3 take both, and two TMVP-2 reach a leaf of five whole strips. The chain is longer than a
@ polynomial's array, so the ring pads its last blocks on the stack.
@
@ `python -m gen_table chains 1373 16384` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  40
    tmvp_split 2, 80, 40
    tmvp_split 2, 160, 80
    tmvp_split 3, 480, 160

    @ Symmetric operands have their own parts, as their chain must fit the array.
    tmvp_leaf  58
    tmvp_split 2, 116, 58
    tmvp_split 2, 232, 116
    tmvp_split 2, 464, 232
    tmvp_symmetric_ring 3, 1392, 464, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  3, 1440, 480, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
