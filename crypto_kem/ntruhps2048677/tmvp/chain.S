/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps2048677, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^11 leaves five of the 16 bits to spare. TMVP-5 takes three and TMVP-3 one, and they leave 45
@ leaves of 46. Splitting those again would cost more in additions than it saves in products.
@
@ `python -m gen_table chains 677 2048` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  46
    tmvp_split 3, 138, 46
    tmvp_ring  5, 690, 138, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
