/* SPDX-License-Identifier: MIT */
/* Products mod 3 and 8: the way into and out of the Toeplitz kernels of packed.inc. */
#include "common/arith/thumb/simd.h"
#include "families/ntru/ring.h"
#include "packed_sizes.h"

typedef void toeplitz(uint32_t *r, const uint32_t *t, const uint32_t *v);
toeplitz PRIVATE(mod3_half), PRIVATE(mod3_whole), PRIVATE(mod8_half), PRIVATE(mod8_whole),
    PRIVATE(bits_half);
void PRIVATE(byte_matrix)(uint32_t *t, const uint32_t *a);

enum { BYTE_WORDS = 4 * LEAF_WORDS };

/* Computes the first half of a product, as two parts that are still to be added. */
static inline void first_half(toeplitz *half, uint32_t *parts, const uint32_t *t, const uint32_t *v,
                              size_t words) {
    half(parts, t + words / 2, v);
    half(parts + words / 2, t, v + words / 2);
}

#ifndef IMPL_USES_KRONECKER
OWN_FRAME void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    uint32_t t[2 * BYTE_WORDS], product[BYTE_WORDS + SLACK_WORDS];
    const uint32_t bias = EACH_BYTE(60); /* makes every lane positive */

    PRIVATE(byte_matrix)(t, a->words);
    if (needed == FIRST_HALF) {
        first_half(PRIVATE(mod3_half), product, t, b->words, BYTE_WORDS);
#pragma GCC unroll 2
        for (size_t i = 0; i < BYTE_WORDS / 2; i++) {
            const uint32_t sum = add_bytes(product[i], product[BYTE_WORDS / 2 + i]);
            r->words[i] = bytes_mod3(add_bytes(sum, bias));
        }
    } else {
        PRIVATE(mod3_whole)(product, t, b->words);
#pragma GCC unroll 2
        for (size_t i = 0; i <= DIGIT_WORDS; i++) {
            r->words[i] = bytes_mod3(add_bytes(product[i], bias));
        }
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}
#endif

OWN_FRAME void mul_mod8(digits *r, const digits *a, const digits *b, extent needed) {
    uint32_t t[2 * BYTE_WORDS], product[BYTE_WORDS + SLACK_WORDS];

    PRIVATE(byte_matrix)(t, a->words);
    if (needed == FIRST_HALF) {
        first_half(PRIVATE(mod8_half), product, t, b->words, BYTE_WORDS);
        for (size_t i = 0; i < BYTE_WORDS / 2; i++) {
            r->words[i] = add_bytes(product[i], product[BYTE_WORDS / 2 + i]) & EACH_BYTE(7);
        }
    } else {
        PRIVATE(mod8_whole)(product, t, b->words);
        for (size_t i = 0; i <= DIGIT_WORDS; i++) {
            r->words[i] = product[i] & EACH_BYTE(7);
        }
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}

/* A split would add digits of `bits`, and lose more in folds than it saves in products. */
OWN_FRAME void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed) {
    uint32_t t[2 * BYTE_WORDS + SLACK_WORDS], product[BYTE_WORDS + SLACK_WORDS];
    const size_t words = needed == WHOLE ? BYTE_WORDS : BYTE_WORDS / 2;

    PRIVATE(byte_matrix)(t, a->words);
    for (size_t i = 0; i < words; i += BYTE_WORDS / 2) {
        PRIVATE(bits_half)(&product[i], &t[i], bits->words);
    }
    for (size_t i = 0; i < words; i += 2) {
        const uint32_t first = product[i], second = product[i + 1];
        r->words[i] = first & EACH_BYTE(7);
        r->words[i + 1] = second & EACH_BYTE(7);
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}
