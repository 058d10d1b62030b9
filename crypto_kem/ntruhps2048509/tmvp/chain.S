#include "sizes.h"
#include "tmvp.inc"

    tmvp_leaf  34
    tmvp_split 3, 102, 34
    tmvp_ring  5, 510, 102, PRIVATE(mul_q), NTRU_N, NTRU_Q
