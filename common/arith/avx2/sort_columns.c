/* SPDX-License-Identifier: MIT */
/* Batcher's bitonic sort, on a matrix of eight columns.
 *
 * Comparing two sorted runs in mirror image leaves the smaller half in the first, and both
 * bitonic. Comparing the halves of a bitonic run does the same to it, at any even length. So runs
 * halve until they are leaves of 4 to 7 rows, which a fixed network sorts, and the number of rows
 * need not be a power of 2. Only the last three merges cross the columns. */
#include "sort_columns.h"

#include <stdbool.h>

#define INLINE static inline __attribute__((always_inline))

INLINE void order(__m256i *low, __m256i *high) {
    const __m256i least = _mm256_min_epi32(*low, *high);
    *high = _mm256_max_epi32(*low, *high);
    *low = least;
}

/* Sorts each leaf by the odd-even merge network for seven rows. A shorter leaf skips the pairs
 * that reach past its end. */
INLINE void sort_leaves_of(__m256i *rows, size_t count, size_t leaf) {
    static const unsigned char pairs[16][2] = {{0, 1}, {2, 3}, {4, 5}, {0, 2}, {1, 3}, {4, 6},
                                               {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {2, 4},
                                               {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    for (const __m256i *end = rows + count; rows != end; rows += leaf) {
        __m256i held[7];
#pragma GCC unroll 7
        for (size_t i = 0; i < leaf; i++) {
            held[i] = rows[i];
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (pairs[i][1] < leaf) {
                order(&held[pairs[i][0]], &held[pairs[i][1]]);
            }
        }
#pragma GCC unroll 7
        for (size_t i = 0; i < leaf; i++) {
            rows[i] = held[i];
        }
    }
}

static void sort_leaves(__m256i *rows, size_t count, size_t leaf) {
    if (leaf == 4) {
        sort_leaves_of(rows, count, 4);
    } else if (leaf == 5) {
        sort_leaves_of(rows, count, 5);
    } else if (leaf == 6) {
        sort_leaves_of(rows, count, 6);
    } else {
        sort_leaves_of(rows, count, 7);
    }
}

/* Splits each run into two bitonic halves. A run must be bitonic itself or, if `mirrored`, consist
 * of two sorted halves. */
INLINE void halve(__m256i *rows, size_t count, size_t run, bool mirrored) {
    for (const __m256i *end = rows + count; rows != end; rows += run) {
        for (size_t i = 0; i < run / 2; i++) {
            order(&rows[i], &rows[mirrored ? run - 1 - i : run / 2 + i]);
        }
    }
}

/* Does the work of two calls of halve, with half their loads and stores. */
INLINE void quarter(__m256i *rows, size_t count, size_t run, bool mirrored) {
    const size_t step = run / 4;
    for (const __m256i *end = rows + count; rows != end; rows += run) {
        for (size_t i = 0; i < step; i++) {
            __m256i *low = &rows[i], *high = &rows[mirrored ? 3 * step - 1 - i : 2 * step + i];
            __m256i a = low[0], b = low[step], c = high[0], d = high[step];
            order(&a, mirrored ? &d : &c);
            order(&b, mirrored ? &c : &d);
            order(&a, &b);
            order(&c, &d);
            low[0] = a, low[step] = b, high[0] = c, high[step] = d;
        }
    }
}

static void sort_bitonic(__m256i *rows, size_t count, size_t run, size_t leaf) {
    for (; run >= 4 * leaf; run /= 4) {
        quarter(rows, count, run, false);
    }
    if (run > leaf) {
        halve(rows, count, run, false);
    }
    sort_leaves(rows, count, leaf);
}

/* Column i takes the word of column i ^ flip. */
INLINE __m256i across(__m256i row, int flip) {
    const __m256i columns = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return flip == 1   ? _mm256_shuffle_epi32(row, 0xb1)
           : flip == 2 ? _mm256_shuffle_epi32(row, 0x4e)
           : flip == 3 ? _mm256_shuffle_epi32(row, 0x1b)
                       : _mm256_permutevar8x32_epi32(row, columns ^ _mm256_set1_epi32(flip));
}

/* Takes `set` in the columns whose numbers have the bit, and `clear` in the others. */
INLINE __m256i by_bit(__m256i clear, __m256i set, int bit) {
    return bit == 1   ? _mm256_blend_epi32(clear, set, 0xaa)
           : bit == 2 ? _mm256_blend_epi32(clear, set, 0xcc)
                      : _mm256_blend_epi32(clear, set, 0xf0);
}

INLINE __m256i halve_across(__m256i row, int width) {
#pragma GCC unroll 2
    for (int bit = width / 2; bit; bit /= 2) {
        __m256i other = across(row, bit);
        order(&row, &other);
        row = by_bit(row, other, bit);
    }
    return row;
}

/* Merges sorted runs of `width` columns in pairs. */
INLINE void merge_across(__m256i *rows, size_t count, size_t leaf, int width) {
    for (__m256i *top = rows, *bottom = rows + count - 1; top < bottom; top++, bottom--) {
        __m256i low = *top, high = across(*bottom, 2 * width - 1);
        order(&low, &high);
        *top = halve_across(by_bit(low, high, width), width);
        *bottom = halve_across(across(by_bit(high, low, width), 2 * width - 1), width);
    }
    sort_bitonic(rows, count, count, leaf);
}

void ntru_m4_sort_columns(__m256i *rows, size_t count) {
    size_t leaf = count;
    while (leaf > 7) {
        leaf /= 2;
    }

    sort_leaves(rows, count, leaf);
    halve(rows, count, 2 * leaf, true);
    sort_leaves(rows, count, leaf);
    for (size_t run = 4 * leaf; run <= count; run *= 2) {
        quarter(rows, count, run, true);
        sort_bitonic(rows, count, run / 4, leaf);
    }
    merge_across(rows, count, leaf, 1);
    merge_across(rows, count, leaf, 2);
    merge_across(rows, count, leaf, 4);
}
