#ifndef NTRU_PACKED_MATRIX_H
#define NTRU_PACKED_MATRIX_H

#include "poly.h"

/* The Toeplitz matrix of a cyclic product: a's n digits, ending where its second copy starts. */
static inline void write_matrix(uint32_t *t, const uint32_t *a, size_t words, size_t digit_bits) {
    const size_t gap = 32 * words - NTRU_N * digit_bits, skipped = gap / 32, shift = gap % 32;
    uint32_t below = 0;

    for (size_t i = 0; i < skipped; i++) {
        t[i] = 0;
        t[2 * words - 1 - i] = 0;
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < words - skipped; i++) {
        const uint32_t here = a[i];
        t[words + i] = here;
        t[skipped + i] = here << shift | below >> (32 - shift);
        below = here;
    }
}

#endif
