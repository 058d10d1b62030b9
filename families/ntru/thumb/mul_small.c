/* SPDX-License-Identifier: MIT */
/* The product of two ternary polynomials, in byte lanes: half the cost of a product mod q. */
#include "common/arith/thumb/simd.h"
#include "families/ntru/ring.h"
#include "packed_sizes.h"

void PRIVATE(exact_band)(uint32_t *r, const uint32_t *t, const uint32_t *v);
void PRIVATE(exact_matrix)(uint32_t *t, const uint32_t *a);

enum {
    MATRIX_ROOM = 2 * EXACT_MATRIX_WORDS + SLACK_WORDS,
    VECTOR_ROOM = BAND_WORDS + 1,
    BANDS_ROOM = BANDS * EXACT_HALF_WORDS + SLACK_WORDS,
};

/* Each word becomes the sum of its digits' values times 256^i. It takes two words at a time. */
static OWN_FRAME void to_sums(uint32_t *sums, const uint32_t *words, size_t count) {
    const uint32_t ones = in_register(EACH_BYTE(1)), three = in_register(3);
#pragma GCC unroll 2
    for (const uint32_t *end = words + count; words < end; words += 2, sums += 2) {
        const uint32_t first = words[0], second = words[1];
        sums[0] = first - three * (first >> 1 & ones);
        sums[1] = second - three * (second >> 1 & ones);
    }
}

/* Writes half of the product to r, given the matrix from that half's first row on. */
static OWN_FRAME void half_product(uint32_t *r, const uint32_t *matrix, const digits *t) {
    uint32_t vector[VECTOR_ROOM], bands[BANDS_ROOM];

#pragma GCC unroll 1
    for (size_t i = 0; i < BANDS; i++) {
        const uint32_t *band = matrix + EXACT_MATRIX_WORDS - (i + 1) * BAND_WORDS;
        to_sums(vector, &t->words[i * BAND_WORDS], BAND_WORDS);
        PRIVATE(exact_band)(&bands[i * EXACT_HALF_WORDS], band, vector);
    }

    for (size_t i = 0; i < EXACT_HALF_WORDS; i++) {
        uint32_t even = EACH_HALF(0x8000 - 128 * BANDS), odd = even;
#pragma GCC unroll 16
        for (size_t j = 0; j < BANDS; j++) {
            even = add_even_bytes(even, bands[j * EXACT_HALF_WORDS + i]);
            odd = add_odd_bytes(odd, bands[j * EXACT_HALF_WORDS + i]);
        }
        r[2 * i] = low_halves(even, odd) & EACH_HALF(NTRU_Q - 1);
        r[2 * i + 1] = high_halves(even, odd) & EACH_HALF(NTRU_Q - 1);
    }
}

/* The first half ends below r->half[1], so t outlasts it. */
OWN_FRAME void mul_small(poly *r, const digits *s, const digits *t, extent needed) {
    uint32_t matrix[MATRIX_ROOM];

    PRIVATE(exact_matrix)(matrix, s->words);
    to_sums(matrix, matrix, EXACT_MATRIX_WORDS + (needed == WHOLE ? 2 : 1) * EXACT_HALF_WORDS);
    half_product(r->words, matrix, t);
    if (needed == WHOLE) {
        half_product(&r->words[2 * EXACT_HALF_WORDS], matrix + EXACT_HALF_WORDS, t);
        finish_poly(r, r->c[NTRU_N - 1]);
    }
}
