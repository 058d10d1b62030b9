/* SPDX-License-Identifier: MIT */
/* The schoolbook rule, which gives every product of `ref`. */
#ifndef NTRU_SCHOOLBOOK_H
#define NTRU_SCHOOLBOOK_H

#include "families/ntru/poly.h"

#define coefficient PRIVATE(coefficient)

/* Coefficient k of a b mod (2^16, x^n - 1), for k below n. */
uint16_t coefficient(const poly *a, const poly *b, size_t k);

#endif
