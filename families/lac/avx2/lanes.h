/* SPDX-License-Identifier: MIT */
/* Coefficients in 16-bit lanes. Group number `at` holds coefficients 16 at to 16 at + 15. */
#ifndef LAC_AVX2_LANES_H
#define LAC_AVX2_LANES_H

#include <immintrin.h>

#include "families/lac/poly.h"

/* Spreads 16 bits of a set over the lanes: -1 for a bit that is set, and otherwise 0. */
static inline __m256i spread_bits(const void *set, size_t at) {
    const __m256i bit = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096,
                                          8192, 16384, INT16_MIN);
    int16_t bits;
    __builtin_memcpy(&bits, (const uint8_t *)set + 2 * at, sizeof bits);
    return _mm256_cmpeq_epi16(_mm256_and_si256(_mm256_set1_epi16(bits), bit), bit);
}

static inline __m256i small_group(const small *s, size_t at) {
    const __m256i minus = spread_bits(s->minus, at);
    return _mm256_sub_epi16(_mm256_add_epi16(minus, minus), spread_bits(s->nonzero, at));
}

/* x mod 251, for x from -251 to 250. */
static inline __m256i not_negative(__m256i x) {
    return _mm256_min_epu16(x, _mm256_add_epi16(x, _mm256_set1_epi16(LAC_Q)));
}

#endif
