/* SPDX-License-Identifier: MIT */
/* Batcher's odd-even merge sort, scheduled as passes over memory of up to four layers each.
 *
 * Merging two sorted runs of h words takes one layer for each distance d = h, h/2, ..., 1. The
 * first orders (i, i + h) for i < h. The others order (i, i + d) wherever i has the bit d set.
 * A second run may be short: comparators that reach past its end are left out.
 *
 * If one run is at most the other word for word, it stays so while both are sorted. So the first
 * layers of all merges can be done at the start, several in a pass, as in Parberry's network.
 *
 * Seen as rows of 16 words, the layers with d >= 16 stay within columns. The kernels of
 * sort_passes.S thus need few strides, and every offset in them is an immediate. */
#include "sort.h"

#define SQUARE (SORT_ROW * SORT_ROW)

void ntru_m4_sort_split_16_to_64(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_split_128_to_256(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_each_row(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_layer(uint32_t *words, const uint32_t *end, size_t d, size_t period);
void ntru_m4_sort_merge_32_to_16(uint32_t *words, const uint32_t *end);
void ntru_m4_sort_finish_columns(uint32_t *words, size_t length);
void ntru_m4_sort_finish_runs(uint32_t *words, size_t length, const uint32_t *end);

static size_t round_down(size_t n, size_t power_of_two) {
    return n & ~(power_of_two - 1);
}

/* Runs the first layer of every merge of whole rows. */
static void split(uint32_t *words, size_t n) {
    size_t done_to_64 = round_down(n, 128);
    size_t done_to_256 = round_down(n, 512);

    if (done_to_64) {
        ntru_m4_sort_split_16_to_64(words, words + done_to_64);
    }
    if (done_to_256) {
        ntru_m4_sort_split_128_to_256(words, words + done_to_256);
    }
    for (size_t d = SORT_ROW; d < n; d *= 2) {
        size_t done = d <= 64 ? done_to_64 : d <= 256 ? done_to_256 : 0;
        ntru_m4_sort_layer(words + done, words + n, d, 2 * d);
    }
}

/* Runs the remaining layers with d >= 16 of the merge of words[0..half) with words[half..n). */
static void merge_columns(uint32_t *words, size_t half, size_t n) {
    size_t squares = round_down(n, SQUARE);

    for (size_t d = half / 2; d >= SORT_ROW; d /= 2) {
        /* Comparators that reach past the last whole square never wait for one within it. */
        size_t first = d < SQUARE && squares ? squares - d : d;
        if (first + d < n) {
            ntru_m4_sort_layer(words + first, words + n, d, 2 * d);
        }
    }
    if (squares) {
        ntru_m4_sort_finish_columns(words, squares);
    }
}

/* Merges each pair of neighbouring runs of `half` words, up to `end`. */
static void merge_pairs(uint32_t *words, size_t half, const uint32_t *end) {
    if (half == 32) {
        ntru_m4_sort_layer(words + SORT_ROW, end, SORT_ROW, 2 * half);
    } else if (half == 64) {
        ntru_m4_sort_merge_32_to_16(words, end);
    } else if (half > 64) {
        for (uint32_t *pair = words; pair < end; pair += 2 * half) {
            merge_columns(pair, half, 2 * half);
        }
    }
    ntru_m4_sort_finish_runs(words, 2 * half, end);
}

void ntru_m4_sort_rows(uint32_t *words, size_t n) {
    split(words, n);
    ntru_m4_sort_each_row(words, words + n);
    for (size_t half = SORT_ROW; half < n; half *= 2) {
        size_t paired = round_down(n, 2 * half);
        size_t rest = n - paired;

        if (paired) {
            merge_pairs(words, half, words + paired);
        }
        if (rest > half) {
            merge_columns(words + paired, half, rest);
            ntru_m4_sort_finish_runs(words + paired, rest, words + n);
        }
    }
}
