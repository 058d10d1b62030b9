#include "sizes.h"
#include "tmvp.inc"

    tmvp_leaf  46
    tmvp_split 3, 138, 46
    tmvp_ring  5, 690, 138, PRIVATE(mul_q), NTRU_N, NTRU_Q
