/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps4096821 by Paksoy and Cenk's chain, from the leaf up:
@
@     864 -4-> 216 -3-> 72 -3-> 24 -2-> 12
@
@ q = 2^12 leaves four of the 16 bits to spare. TMVP-4 takes three, and their TMVP-3, with its six
@ products, none.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  12
    tmvp_split 2, 24, 12
    tmvp_split 3, 72, 24, products=6
    tmvp_split 3, 216, 72, products=6
    tmvp_ring  4, 864, 216, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
