/* SPDX-License-Identifier: MIT */
/* How the products mod q read their operands and finish their results, 16 coefficients at a time
 * and at any alignment. */
#ifndef NTRU_AVX2_OPERANDS_H
#define NTRU_AVX2_OPERANDS_H

#include <immintrin.h>

#include "families/ntru/poly.h"

#define INLINE static inline __attribute__((always_inline, unused))

typedef uint16_t lanes __attribute__((vector_size(32), may_alias));

enum { USED = (NTRU_N + 15) / 16 * 16 }; /* n, in whole vectors */

INLINE lanes load(const uint16_t *from) {
    return (lanes)_mm256_loadu_si256((const __m256i *)from);
}

INLINE void store(uint16_t *to, lanes x) {
    _mm256_storeu_si256((__m256i *)to, (__m256i)x);
}

/* Coefficients i to i + 15 of a poly, or of digits. */
typedef lanes reader(const void *a, size_t i);

INLINE lanes from_poly(const void *a, size_t i) {
    return load(((const poly *)a)->c + i);
}

/* A digit's low two bits give its value: both 2 and 255, whose low bits are 3, mean -1. */
INLINE lanes from_digits(const void *a, size_t i) {
    const __m128i values = _mm_setr_epi8(0, 1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    const __m128i bytes = _mm_loadu_si128((const __m128i *)(((const digits *)a)->c + i));
    return (lanes)_mm256_cvtepi8_epi16(_mm_shuffle_epi8(values, bytes & _mm_set1_epi8(3)));
}

/* The padding is 32 to 47 coefficients long, so three stores cover it. */
INLINE void clear_padding(poly *r) {
    store(r->c + NTRU_N, (lanes){0});
    store(r->c + NTRU_N + 16, (lanes){0});
    store(r->c + NTRU_PADDED_N - 16, (lanes){0});
}

#endif
