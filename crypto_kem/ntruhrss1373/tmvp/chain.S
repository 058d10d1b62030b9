/* SPDX-License-Identifier: MIT */
@ The product mod q of ntruhrss1373, as a chain of Toeplitz splits from the leaf up.
@
@ q = 2^14 leaves two of the 16 bits to spare, so neither TMVP-4 nor TMVP-5 is exact. One TMVP-3 and
@ three TMVP-2 reach 58, the longest leaf whose vector fits the FPU's registers.
@
@ `python -m gen_table chains 1373 16384` ranks the other exact chains.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/tmvp.inc"

    tmvp_leaf  58
    tmvp_split 2, 116, 58
    tmvp_split 2, 232, 116
    tmvp_split 3, 696, 232
    tmvp_ring  2, 1392, 696, PRIVATE(mul_q), NTRU_N, NTRU_Q, room=NTRU_PADDED_N
