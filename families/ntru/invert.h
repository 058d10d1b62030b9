/* SPDX-License-Identifier: MIT */
/* Inverses mod Phi = 1 + x + ... + x^(n-1). The inverse of 0 is 0. All operands are secret. */
#ifndef NTRU_INVERT_H
#define NTRU_INVERT_H

#include "poly.h"

#define reflect PRIVATE(reflect)
#define invert_mod2 PRIVATE(invert_mod2)
#define invert_mod3 PRIVATE(invert_mod3)
#define invert_mod_q PRIVATE(invert_mod_q)

/* r(x) = a(1/x). r is not a. */
void reflect(digits *r, const digits *a);

/* Sets r = 1 / f mod 3, both ternary. On entry, r holds the first half of f(x) f(1/x) mod 3, up to
 * a multiple of Phi. r is not f. */
void invert_mod3(digits *r, const digits *f);

/* With IMPL_USES_SYMMETRY, these two take only a symmetric a. They give 1 / a up to a multiple of
 * Phi. Mod q, a is 0, or not 0 mod (2, Phi). Arguments do not overlap. */
void invert_mod2(digits *r, const digits *a);
void invert_mod_q(poly *a, poly *work);

#endif
