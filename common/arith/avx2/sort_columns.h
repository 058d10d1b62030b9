/* SPDX-License-Identifier: MIT */
/* A constant-time sort of 32-bit words with AVX2. */
#ifndef NTRU_M4_SORT_COLUMNS_H
#define NTRU_M4_SORT_COLUMNS_H

#include <immintrin.h>
#include <stddef.h>

/* The rows of eight words that n words need, for n from 257 to 2048: 4 to 7 times a power of 2. */
#define SORT_UNIT(n) ((n) > 1024 ? 32 : (n) > 512 ? 16 : 8)
#define SORT_ROWS(n) (((n) + 8 * SORT_UNIT(n) - 1) / (8 * SORT_UNIT(n)) * SORT_UNIT(n))

/* Sorts signed words. They ascend down the first column, then down the second, and so on.
 * Needs:  count is 4, 5, 6 or 7 times a power of 2 above 1; pad with INT32_MAX to get there.
 * Secret: the words. No branch or address depends on them, and there are no buffers. */
void ntru_m4_sort_columns(__m256i *rows, size_t count);

#endif
