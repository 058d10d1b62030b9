#include "sizes.h"
#include "tmvp.inc"

    tmvp_leaf  56
    tmvp_split 3, 168, 56
    tmvp_ring  5, 840, 168, PRIVATE(mul_q), NTRU_N, NTRU_Q
