/* SPDX-License-Identifier: MIT */
/* Inverses mod Phi = 1 + x + ... + x^(n-1). The inverse of 0 is 0. All operands are secret. */
#ifndef NTRU_INVERT_H
#define NTRU_INVERT_H

#include "poly.h"

#define invert_mod2 PRIVATE(invert_mod2)
#define invert_mod3 PRIVATE(invert_mod3)
#define invert_mod_q PRIVATE(invert_mod_q)

/* r = 1 / a mod 2, up to a multiple of Phi, for digits below 2. r is not a. */
void invert_mod2(digits *r, const digits *a);

/* r = 1 / f mod 3, both ternary. r is not f. */
void invert_mod3(digits *r, const digits *f);

/* r = 1 / a mod q, up to a multiple of Phi. a is 0, or not 0 mod (2, Phi). r is not a. */
void invert_mod_q(poly *r, const poly *a);

/* How many powers an inversion mod 2 or 3 keeps, in half a polynomial each. */
#define KEPT_POWERS 4

#endif
