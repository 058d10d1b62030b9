/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps2048509 by Paksoy and Cenk's chain, from the leaf up:
@
@     512 -4-> 128 -2-> 64 -2-> 32 -2-> 16
@
@ q = 2^11 leaves five of the 16 bits to spare. TMVP-4 takes three, and TMVP-2 none.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  16
    tmvp_split 2, 32, 16
    tmvp_split 2, 64, 32
    tmvp_split 2, 128, 64
    tmvp_ring  4, 512, 128, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
