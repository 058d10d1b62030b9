/* SPDX-License-Identifier: MIT */
/* The sizes of the packed products, in words. Assembly includes this too. */
#ifndef NTRU_PACKED_SIZES_H
#define NTRU_PACKED_SIZES_H

#include "families/ntru/sizes.h"

/* A product is split twice, down to leaves of this size. */
#define LEAF_WORDS ((NTRU_N + 15) / 16)

/* An exact product is cut into bands of at most 31 words of the vector, whose sums fit a byte. */
#define EXACT_WORDS ((NTRU_N + 3) / 4)
#define EXACT_HALF_WORDS ((EXACT_WORDS + 1) / 2) /* it is made a half at a time */
#define BANDS ((EXACT_WORDS + 29) / 31)
#define BAND_WORDS ((EXACT_WORDS + BANDS - 2) / BANDS)
#define EXACT_MATRIX_WORDS (BANDS * BAND_WORDS + 1)

/* What a kernel may write after its product, and read after its matrix. */
#define SLACK_WORDS 5

#endif
