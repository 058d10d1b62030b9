/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhrss701 by Paksoy and Cenk's chain, from the leaf up:
@
@     720 -4-> 180 -3-> 60 -3-> 20 -2-> 10
@
@ q = 2^13 leaves three of the 16 bits to spare, and TMVP-4 takes them all. So each TMVP-3 must be
@ the one with six products, which loses none.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  10
    tmvp_split 2, 20, 10
    tmvp_split 3, 60, 20, products=6
    tmvp_split 3, 180, 60, products=6
    tmvp_ring  4, 720, 180, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
