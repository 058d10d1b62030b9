/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps2048509, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^11 leaves five of the 16 bits to spare. TMVP-5 takes three and TMVP-3 one, and together they
@ cover n = 509 with one coefficient of padding. Splitting the leaf of 34 again would cost more in
@ additions than it saves in products.
@
@ `python -m gen_table chains 509 2048` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  34
    tmvp_split 3, 102, 34

    @ Symmetric operands take the same parts. Their split loses the last spare bit.
    tmvp_symmetric_split 102, 34
    tmvp_symmetric_ring 5, 510, 102, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  5, 510, 102, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
