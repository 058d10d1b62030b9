/* SPDX-License-Identifier: MIT */
/* Polynomials mod 2 and x^n - 1, as bits in the CPU's own words. The bits from n on are zero. */
#ifndef NTRU_M4_EES_BINARY_H
#define NTRU_M4_EES_BINARY_H

#include <limits.h>
#include <stddef.h>

#include "common/base/mask.h"

typedef size_t bit_word;
#define WORD_BITS (sizeof(bit_word) * CHAR_BIT)

/* n is odd, so the last word always has room for bit n. */
static inline size_t binary_words(size_t n) {
    return n / WORD_BITS + 1;
}

/* take_plane reads bit `plane` of n coefficients as a polynomial mod 2. put_plane writes it, and
 * clears the coefficients' other bits. */
void ntru_m4_ees_take_plane(bit_word *bits, const uint16_t *poly, size_t n, uint8_t plane);
void ntru_m4_ees_put_plane(uint16_t *poly, const bit_word *bits, size_t n, uint8_t plane);

/* The product overlaps neither operand. */
void ntru_m4_ees_multiply_binary(bit_word *product, const bit_word *a, const bit_word *b, size_t n);

/* Inverts f, for a prime n. `scratch` holds two polynomials. Returns a mask that is set if there is
 * no inverse. */
mask_word ntru_m4_ees_invert_binary(bit_word *inverse, const bit_word *f, bit_word *scratch,
                                    size_t n);

#endif
