/* SPDX-License-Identifier: MIT */
/* From NTRU_SAMPLE_BYTES random bytes to a pair of ternary polynomials. */
#ifndef NTRU_SAMPLE_H
#define NTRU_SAMPLE_H

#include "common/kem/randomness.h"
#include "poly.h"

#define sample_pair PRIVATE(sample_pair)
#define make_correlation_positive PRIVATE(make_correlation_positive)

/* The random bytes, with room for the fixed-weight sampler to sort in. */
#define COIN_WORDS (DIGIT_WORDS + (NTRU_HRSS ? DIGIT_WORDS : NTRU_SORT_WORDS))

/* Draws r and m, or f and g. Returns non-zero if the source fails. */
int sample_pair(digits *first, digits *second, randomness *source);

/* Negates the even coefficients if the sum of t[i] t[i+1] is negative. HRSS does this to f and g.
 */
void make_correlation_positive(digits *t);

#endif
