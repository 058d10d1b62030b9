/* SPDX-License-Identifier: MIT */
/* The two kinds of polynomial. Both have p coefficients, then zeros: every function may rely on
 * that padding in its inputs, and restores it in its outputs. */
#ifndef NTRUPRIME_POLY_H
#define NTRUPRIME_POLY_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "sizes.h"

/* Coefficients -1, 0 and 1. It is short if exactly w of them are not 0. */
typedef union {
    int8_t c[PRIME_PADDED];
    uint32_t words[PRIME_PADDED / 4];
} small;

/* Coefficients mod q, centred: from -k to k. */
typedef union {
    int16_t c[PRIME_PADDED];
    uint32_t words[PRIME_PADDED / 2];
} poly;

/* x mod q, centred, for |x| < 2^26. A rough quotient leaves less than 3q, and the second is exact.
 */
static inline int32_t centred_q(int32_t x) {
    x -= PRIME_Q * ((x >> 10) * ((1 << 26) / PRIME_Q) >> 16);
    return x - PRIME_Q * ((x * (((1 << 27) + PRIME_K) / PRIME_Q) + (1 << 26)) >> 27);
}

/* x mod 3, centred, for |x| <= 2^13. */
static inline int32_t centred_3(int32_t x) {
    return x - 3 * ((x * 10923 + (1 << 14)) >> 15);
}

#endif
