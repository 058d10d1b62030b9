/* SPDX-License-Identifier: MIT */
/* The BCH code's field, bitsliced after Bernstein, Chou and Schwabe's McBits (2013). Every
 * implementation supplies these. All operands but counts are secret. */
#ifndef LAC_FIELD_H
#define LAC_FIELD_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "sizes.h"

#define multiply_lanes PRIVATE(multiply_lanes)
#define reduce_in_lanes PRIVATE(reduce_in_lanes)
#define zero_lanes PRIVATE(zero_lanes)

/* 32 elements. Bit j of plane k is the coefficient of alpha^k in lane j. */
typedef struct {
    uint32_t plane[LAC_FIELD_BITS];
} vector;

/* r = a b, lane by lane. r may be a or b. */
void multiply_lanes(vector *r, const vector *a, const vector *b);

/* Here lanes are binary polynomials. Each lane of `moduli` stands for itself plus x^LAC_FIELD_BITS,
 * and that of r becomes the remainder by it of `count` bits, at least 1. Those run from the highest
 * degree, and from the top of each byte. */
void reduce_in_lanes(vector *r, const vector *moduli, const uint8_t *bits, size_t count);

/* Returns a bit for each lane, which is set if the sum of terms[i] alpha^(shift (t - i)) is 0, for
 * t = LAC_ERRORS. */
uint32_t zero_lanes(const vector terms[LAC_ERRORS + 1], size_t shift);

#endif
