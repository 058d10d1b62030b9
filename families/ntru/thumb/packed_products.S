/* SPDX-License-Identifier: MIT */
@ The Toeplitz products behind mul_digits.c and mul_small.c.
@ The functions that serve as parts of a split are global too, for callers that need only half a
@ product.

#include "packed_sizes.h"
#include "common/arith/thumb/packed.inc"

    packed_matrix PRIVATE(byte_matrix), (4 * LEAF_WORDS), NTRU_N, 8

    packed_leaf  PRIVATE(mod3_quarter), mod3, (LEAF_WORDS), (LEAF_WORDS)
    packed_split PRIVATE(mod3_half), mod3, (2 * LEAF_WORDS), PRIVATE(mod3_quarter)
    packed_split PRIVATE(mod3_whole), mod3, (4 * LEAF_WORDS), PRIVATE(mod3_half)

    packed_leaf  PRIVATE(mod8_quarter), mod8, (LEAF_WORDS), (LEAF_WORDS)
    packed_split PRIVATE(mod8_half), mod8, (2 * LEAF_WORDS), PRIVATE(mod8_quarter)
    packed_split PRIVATE(mod8_whole), mod8, (4 * LEAF_WORDS), PRIVATE(mod8_half)
    packed_leaf  PRIVATE(bits_half), bits, (2 * LEAF_WORDS), (4 * LEAF_WORDS)

    packed_matrix PRIVATE(exact_matrix), (EXACT_MATRIX_WORDS), NTRU_N, 8
    packed_leaf  PRIVATE(exact_band), exact, (EXACT_HALF_WORDS), (BAND_WORDS)
