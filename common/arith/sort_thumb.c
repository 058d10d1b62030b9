/* Batcher's odd-even merge sort, scheduled as passes over memory of up to four layers each.
 *
 * Merging two sorted runs of h words takes one layer for each distance d = h, h/2, ..., 1. The
 * first orders (i, i + h) for i < h. The others order (i, i + d) wherever i has the bit d set.
 * A second run may be short: comparators that reach past its end are left out.
 *
 * Seen as rows of 16 words, the layers with d >= 16 stay within columns, so the kernels of
 * sort_thumb_passes.S need only two strides, and every offset in them is an immediate. */
#include "sort_thumb.h"

#define SQUARE (SORT_ROW * SORT_ROW)

void ntru_m4_sort_each_row(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_layer(uint32_t *words, const uint32_t *end, size_t distance);
void ntru_m4_sort_merge_4_rows(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_merge_8_rows(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_finish_columns(uint32_t *words, size_t length);
void ntru_m4_sort_finish_runs(uint32_t *words, size_t length, const uint32_t *end);

/* The layers with d >= 16 of one merge, of words[0..half) with words[half..n). */
static void merge_columns(uint32_t *words, size_t half, size_t n) {
    size_t squares = n & ~(size_t)(SQUARE - 1);

    ntru_m4_sort_layer(words, words + n, half);
    for (size_t d = half / 2; d >= SORT_ROW; d /= 2) {
        /* Comparators that reach beyond the last whole square never wait for one within it. */
        size_t first = d < SQUARE && squares ? squares - d : d;
        if (first + d < n) {
            ntru_m4_sort_layer(words + first, words + n, d);
        }
    }
    if (squares) {
        ntru_m4_sort_finish_columns(words, squares);
    }
}

/* Merges each pair of neighbouring runs of `half` words, up to `end`. */
static void merge_pairs(uint32_t *words, size_t half, const uint32_t *end) {
    if (half == SORT_ROW) {
        ntru_m4_sort_layer(words, end, half);
    } else if (half == 2 * SORT_ROW) {
        ntru_m4_sort_merge_4_rows(words, end);
    } else if (half == 4 * SORT_ROW) {
        ntru_m4_sort_merge_8_rows(words, end);
    } else {
        for (uint32_t *pair = words; pair < end; pair += 2 * half) {
            merge_columns(pair, half, 2 * half);
        }
    }
    ntru_m4_sort_finish_runs(words, 2 * half, end);
}

void ntru_m4_sort_rows(uint32_t *words, size_t n) {
    ntru_m4_sort_each_row(words, words + n);
    for (size_t half = SORT_ROW; half < n; half *= 2) {
        size_t rest = n & (2 * half - 1);
        uint32_t *last = words + (n - rest);

        if (rest < n) {
            merge_pairs(words, half, last);
        }
        if (rest > half) {
            merge_columns(last, half, rest);
            ntru_m4_sort_finish_runs(last, rest, words + n);
        }
    }
}
