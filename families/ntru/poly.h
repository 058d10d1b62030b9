/* SPDX-License-Identifier: MIT */
/* The two kinds of polynomial. Both have n coefficients, then zeros: every function may rely on
 * that padding in its inputs, and restores it in its outputs. */
#ifndef NTRU_POLY_H
#define NTRU_POLY_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "sizes.h"

/* Small coefficients, one to a byte. A ternary polynomial has the digits 0, 1 and 2, where 2
 * stands for -1, and its coefficient n - 1 is 0. */
typedef union {
    uint8_t c[NTRU_PADDED_N];
    uint16_t pairs[NTRU_PADDED_N / 2];
    uint32_t words[NTRU_PADDED_N / 4];
} digits;

/* Coefficients in [0, q). A polynomial that is not in use can lend its room to two small ones. */
typedef union {
    uint16_t c[NTRU_PADDED_N];
    uint32_t words[NTRU_PADDED_N / 2];
    digits half[2];
} poly;

/* The words that coefficients 0 to n - 2 fill exactly. */
#define DIGIT_WORDS ((NTRU_N - 1) / 4)
#define POLY_WORDS ((NTRU_N - 1) / 2)

#define PRAGMA(words) _Pragma(QUOTE(words))
#define UNROLL(times) PRAGMA(GCC unroll IMPL_UNROLL(times))

#define EACH_BYTE(x) (0x01010101U * (uint32_t)(x))
#define EACH_HALF(x) (0x00010001U * (uint32_t)(x))
#define Q_MASK EACH_HALF(NTRU_Q - 1)

/* Sets coefficient n - 1, and the padding after it. The padding is too short to be worth a memset.
 */
static inline void finish_digits(digits *a, uint32_t last) {
    for (size_t i = DIGIT_WORDS; i < NTRU_PADDED_N / 4; i++) {
        a->words[i] = opaque(0);
    }
    a->c[NTRU_N - 1] = (uint8_t)last;
}

static inline void finish_poly(poly *a, uint32_t last) {
    for (size_t i = POLY_WORDS; i < NTRU_PADDED_N / 2; i++) {
        a->words[i] = opaque(0);
    }
    a->c[NTRU_N - 1] = (uint16_t)(last & (NTRU_Q - 1));
}

/* x mod 3 for x below 2^16, without a division. The quotient may be a single bit, so it is hidden
 * from the optimiser, which might branch on it. */
static inline uint32_t mod3(uint32_t x) {
    return x - 3 * opaque(x * 43691 >> 17);
}

/* The value of a ternary digit. It also takes the byte 255 for -1. */
static inline int32_t signed_digit(uint32_t digit) {
    return (int32_t)((digit & 1) | mask_if_bit(digit, 1));
}

#endif
