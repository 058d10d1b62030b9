/* SPDX-License-Identifier: MIT */
/* The arithmetic that stands behind the schemes, mod x^p - x - 1. Every implementation supplies
 * these. All operands are secret. Arguments do not overlap, unless a comment allows it. */
#ifndef NTRUPRIME_RING_H
#define NTRUPRIME_RING_H

#include "poly.h"

#define mul_small PRIVATE(mul_small)
#define mul_small_twice PRIVATE(mul_small_twice)
#define invert_triple PRIVATE(invert_triple)
#define mul_mod3 PRIVATE(mul_mod3)
#define invert_mod3 PRIVATE(invert_mod3)
#define triple_mod3 PRIVATE(triple_mod3)
#define force_short PRIVATE(force_short)

/* a = a s mod q, for s of any weight. */
void mul_small(poly *a, const small *s);

/* Multiplies two polynomials by s, in no more stack. */
void mul_small_twice(poly a[2], const small *s);

/* r = 1 / (3 f) mod q, for f other than 0. */
void invert_triple(poly *r, const small *f);

/* a = a b mod 3. */
void mul_mod3(small *a, const small *b);

/* r = 1 / g mod 3, and returns 0. If g has no inverse, returns all ones, and r is of no use. */
uint32_t invert_mod3(small *r, const small *g);

/* r = 3 a, centred mod q and then mod 3. */
void triple_mod3(small *r, const poly *a);

/* Replaces r by 1 + x + ... + x^(w-1), unless it is short. */
void force_short(small *r);

#endif
