/* SPDX-License-Identifier: MIT */
/* The two kinds of polynomial. */
#ifndef LAC_POLY_H
#define LAC_POLY_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "sizes.h"

/* Coefficients mod 251, a byte each. */
typedef union {
    uint8_t c[LAC_N];
    uint32_t words[LAC_N / 4];
} poly;

/* Coefficients -1, 0 and 1. Coefficient i has bit i % 32 of word i / 32, and minus is a subset of
 * nonzero. */
typedef struct {
    uint32_t nonzero[LAC_N / 32], minus[LAC_N / 32];
} small;

static inline int32_t small_coefficient(const small *s, size_t i) {
    const uint32_t nonzero = mask_if_bit(s->nonzero[i / 32], i % 32);
    return (int32_t)(2 * mask_if_bit(s->minus[i / 32], i % 32) - nonzero);
}

/* x mod 251, for x < 2^16. The factor is 2^23 / 251, rounded up. The quotient may be a single
 * bit, so it is hidden from the optimiser, which might branch on it. */
static inline uint32_t mod_q(uint32_t x) {
    return x - LAC_Q * opaque(x * 33421 >> 23);
}

#endif
