/* SPDX-License-Identifier: MIT */
/* From NTRU_SAMPLE_BYTES random bytes to a pair of ternary polynomials. */
#ifndef NTRU_SAMPLE_H
#define NTRU_SAMPLE_H

#include "common/kem/randomness.h"
#include "poly.h"

#define sample_pair PRIVATE(sample_pair)
#define sample_packed PRIVATE(sample_packed)
#define make_correlation_positive PRIVATE(make_correlation_positive)

/* The random bytes, with room for the fixed-weight sampler to sort in. */
#define COIN_WORDS (DIGIT_WORDS + (NTRU_HRSS ? DIGIT_WORDS : NTRU_SORT_WORDS))

/* Draws r and m, or f and g. Returns non-zero if the source fails. */
int sample_pair(digits *first, digits *second, randomness *source);

/* An implementation with IMPL_KEEPS_PACKED has this instead, which packs the two in a row. */
int sample_packed(uint8_t packed[NTRU_MESSAGE_BYTES], randomness *source);

/* Negates the even coefficients if the sum of t[i] t[i+1] is negative. HRSS does this to f and g.
 */
void make_correlation_positive(digits *t);

#endif
