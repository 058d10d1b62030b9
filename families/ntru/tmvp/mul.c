/* SPDX-License-Identifier: MIT */
/* Products with ternary operands, through the set's chain of splits (chain.S). */
#include "families/ntru/ring.h"

/* r = t mod 2^16, from coefficients.S. t may be r->half[1]. */
void PRIVATE(from_ternary)(poly *r, const digits *t);

OWN_FRAME void mul_ternary(poly *r, const poly *a, const digits *t) {
    PRIVATE(from_ternary)(r, t);
    mul_q(r, a);
}
