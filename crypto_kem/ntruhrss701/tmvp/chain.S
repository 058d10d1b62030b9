#include "sizes.h"
#include "tmvp.inc"

    tmvp_leaf  26
    tmvp_split 3, 78, 26
    tmvp_split 3, 234, 78
    tmvp_ring  3, 702, 234, PRIVATE(mul_q), NTRU_N, NTRU_Q
