/* SPDX-License-Identifier: MIT */
/* The product mod 251 and x^n + 1. Every implementation supplies it. All operands are secret. */
#ifndef LAC_RING_H
#define LAC_RING_H

#include "poly.h"

#define mul_small PRIVATE(mul_small)

/* r = a s, with coefficients from 0 to 250. a is any n bytes, and s has at most 2w coefficients
 * that are not 0. r and a have any alignment, and r may be a. */
void mul_small(uint8_t *r, const uint8_t *a, const small *s);

#endif
