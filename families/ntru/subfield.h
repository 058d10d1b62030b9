/* SPDX-License-Identifier: MIT */
/* The subfield of F_p[x]/Phi of degree d = SUBFIELD_DEGREE, for p = 2 and 3.
 *
 * Its elements are those that x -> x^(2^d) fixes. Period j is the sum of x^(2^i) over all
 * i = j mod d, and the d periods are a basis. */
#ifndef NTRU_SUBFIELD_H
#define NTRU_SUBFIELD_H

#include "inversion_plan.h"
#include "poly.h"

#define invert_in_subfield PRIVATE(invert_in_subfield)

#ifdef IMPL_HAS_OWN_INVERSE_MOD2
#define LEAST_P 3
#else
#define LEAST_P 2
#endif

/* Inverts a secret element, given by its coordinates in the periods. The inverse of 0 is 0.
 * p is 3 or LEAST_P. */
void invert_in_subfield(uint8_t coordinates[SUBFIELD_DEGREE], uint32_t p);

#endif
