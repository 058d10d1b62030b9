/* Ternary digits as operands of a product mod q. coefficients.S has the code. */
#ifndef NTRU_THUMB_TERNARY_H
#define NTRU_THUMB_TERNARY_H

#include "poly.h"

#define from_ternary PRIVATE(from_ternary)

/* r = t, for n digits of which 2 and 255 stand for -1. The coefficients are right mod 2^16, but
 * not reduced. t may be r->half[1]. */
void from_ternary(poly *r, const digits *t);

#endif
