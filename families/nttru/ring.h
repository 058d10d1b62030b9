/* SPDX-License-Identifier: MIT */
/* The arithmetic that stands behind the scheme. Every implementation supplies these. All
 * operands are secret. Arguments do not overlap.
 *
 * R is 2^16. The public key holds R h, so the factors of R below cancel at no cost. */
#ifndef NTTRU_RING_H
#define NTTRU_RING_H

#include "poly.h"

#define ntt PRIVATE(ntt)
#define inverse_ntt PRIVATE(inverse_ntt)
#define mul_transformed PRIVATE(mul_transformed)
#define invert_transformed PRIVATE(invert_transformed)
#define add_transformed PRIVATE(add_transformed)
#define triple PRIVATE(triple)
#define centre_mod3 PRIVATE(centre_mod3)

/* Transforms a plain a, whose coefficients lie in [-4, 4]. */
void ntt(poly *a);

/* From a transformed a to the plain R a, with coefficients in (-q, q). */
void inverse_ntt(poly *a);

/* r = a b / R, all transformed. */
void mul_transformed(poly *r, const poly *a, const poly *b);

/* r = R^2 / a, both transformed, and returns 0. If a has no inverse, returns all ones, and r is of
 * no use. */
uint32_t invert_transformed(poly *r, const poly *a);

/* a = a + b, both transformed. Only pack_q need accept the sum. */
void add_transformed(poly *a, const poly *b);

/* a = 3 a, for a ternary a. */
void triple(poly *a);

/* Centres each coefficient mod q and then mod 3: from (-q, q) to ternary. */
void centre_mod3(poly *a);

#endif
