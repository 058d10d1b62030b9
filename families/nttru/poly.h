/* SPDX-License-Identifier: MIT */
/* An element of Z_q[x]/(x^768 - x^384 + 1), in one of two forms.
 *
 * Plain:       c[i] is the coefficient of x^i. It is ternary if all are -1, 0 or 1.
 * Transformed: its 256 remainders modulo the cubic factors x^3 - zeta^e. Their order, scale and
 *              range are each implementation's own business: unpack_q, ntt, mul_transformed and
 *              invert_transformed make such values, and any function that takes one accepts them
 *              all. */
#ifndef NTTRU_POLY_H
#define NTTRU_POLY_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "sizes.h"

typedef struct __attribute__((aligned(16))) {
    int16_t c[NTTRU_N];
} poly;

#endif
