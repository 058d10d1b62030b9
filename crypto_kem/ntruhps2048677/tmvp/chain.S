/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhps2048677, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^11 leaves five of the 16 bits to spare, and TMVP-6 and TMVP-3 take them all. They leave 55
@ leaves of 38. TMVP-5 would leave 45 of 46, which take longer and do not fit the flash's cache.
@
@ `python -m gen_table chains 677 2048` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  38
    tmvp_split 3, 114, 38

    @ Symmetric operands take the same parts.
    tmvp_symmetric_ring 6, 684, 114, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N

    tmvp_ring  6, 684, 114, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
