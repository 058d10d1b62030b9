/* SPDX-License-Identifier: MIT */
/* Ternary polynomials from random bits. Every implementation supplies this. */
#ifndef NTTRU_SAMPLE_H
#define NTTRU_SAMPLE_H

#include "poly.h"

#define sample_short PRIVATE(sample_short)

/* Short: bits 4k to 4k + 3 of word i choose coefficient 8i + k from
 *     0, 1, 0, 1, 0, -1, -1, -1, -1, -1, 1, 0, 1, 0, 1, 0. */
void sample_short(poly *r, const uint32_t words[NTTRU_SAMPLE_WORDS]);

#endif
