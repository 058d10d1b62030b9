/* SPDX-License-Identifier: MIT */
/* The product mod 2: 64 digits to a word, multiplied by PCLMULQDQ. */
#include "bytewise.h"
#include "families/ntru/ring.h"

#define WORDS (NTRU_N / 64 + 1)
#define VECTORS (NTRU_N / 32 + 1)

/* A polynomial as bits. It has a word of zeros on top, since words are read in pairs. */
typedef union {
    uint32_t halves[2 * WORDS + 2];
    uint64_t words[WORDS + 1];
} bits;

INLINE void to_bits(bits *r, const digits *a) {
    r->words[WORDS - 1] = r->words[WORDS] = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++) {
        r->halves[i] = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(load(&a->c[32 * i]), 7));
    }
}

INLINE __m256i to_digits(uint32_t word) {
    const __m256i bit = TWICE(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
    const __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)word), QUARTER_NUMBERS);
    return _mm256_min_epu8(spread & bit, _mm256_set1_epi8(1));
}

/* Words are multiplied in pairs, by one step of Karatsuba: three multiplications for four. */
#define PAIRS ((WORDS + 1) / 2)

INLINE void multiply(uint64_t product[4 * PAIRS], const bits *a, const bits *b) {
    __m128i x[PAIRS], y[PAIRS], sums[PAIRS], carry = _mm_setzero_si128();

    for (size_t i = 0; i < PAIRS; i++) {
        x[i] = load_half(&a->words[2 * i]);
        y[i] = load_half(&b->words[2 * i]);
        sums[i] = _mm_unpacklo_epi64(x[i], y[i]) ^ _mm_unpackhi_epi64(x[i], y[i]);
    }
    for (size_t k = 0; k < 2 * PAIRS; k++) {
        __m128i low = _mm_setzero_si128(), middle = low, high = low;
        for (size_t i = k < PAIRS ? 0 : k - PAIRS + 1; i <= k && i < PAIRS; i++) {
            low ^= _mm_clmulepi64_si128(x[i], y[k - i], 0x00);
            high ^= _mm_clmulepi64_si128(x[i], y[k - i], 0x11);
            middle ^= _mm_clmulepi64_si128(sums[i], sums[k - i], 0x10);
        }
        middle ^= low ^ high;
        _mm_storeu_si128((__m128i *)&product[2 * k], carry ^ low ^ _mm_slli_si128(middle, 8));
        carry = high ^ _mm_srli_si128(middle, 8);
    }
}

OWN_FRAME void mul_mod2(digits *r, const digits *a, const digits *b, extent needed) {
    bits x, y;
    uint64_t product[4 * PAIRS];

    to_bits(&x, a);
    to_bits(&y, b);
    multiply(product, &x, &y);

    /* Since x^n = 1, the bits from n on wrap round. */
    const uint64_t *wrapped = &product[NTRU_N / 64];
    for (size_t i = 0; i < WORDS; i++) {
        x.words[i] = product[i] ^ wrapped[i] >> NTRU_N % 64 ^ wrapped[i + 1] << (64 - NTRU_N % 64);
    }
    for (size_t i = 0; i < (needed == WHOLE ? VECTORS : NTRU_N / 64 + 1); i++) {
        store(&r->c[32 * i], to_digits(x.halves[i]));
    }
    finish_digits(r, r->c[NTRU_N - 1]);
}
