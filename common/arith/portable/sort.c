/* SPDX-License-Identifier: MIT */
/* Batcher's odd-even merge sort. Comparators that reach past the end are left out, which is right
 * because they would only meet padding that sorts last. */
#include "sort.h"

#include "common/base/mask.h"

/* Swaps the words if `low` is the greater. Where their top bits differ, that of `low` tells.
 * Otherwise the sign of their difference does. */
static void order(uint32_t *low, uint32_t *high) {
    swap_if(mask_if_negative(choose(*low ^ *high, *low, *high - *low)), low, high);
}

/* Merges the sorted halves of words[0..2 half), of which only the first n exist. */
static void merge(uint32_t *words, size_t half, size_t n) {
    const size_t end = n < 2 * half ? n : 2 * half;
    for (size_t i = 0; i + half < end; i++) {
        order(&words[i], &words[i + half]);
    }
    for (size_t gap = half / 2; gap; gap /= 2) {
        for (size_t i = gap; i + gap < end; i++) {
            if (i & gap) {
                order(&words[i], &words[i + gap]);
            }
        }
    }
}

void ntru_m4_sort_portable(uint32_t *words, size_t n) {
    for (size_t half = 1; half < n; half *= 2) {
        for (size_t start = 0; start + half < n; start += 2 * half) {
            merge(words + start, half, n - start);
        }
    }
}
