/* SPDX-License-Identifier: MIT */
/* From a packed ternary polynomial to an operand of the products mod q. */
#include "families/ntru/encode.h"

/* r = t mod 2^16, from coefficients.S. t may be r->half[1]. */
void PRIVATE(from_ternary)(poly *r, const digits *t);

void unpack3_wide(poly *a, const uint8_t in[NTRU_PACK3_BYTES]) {
    unpack3(&a->half[1], in);
    PRIVATE(from_ternary)(a, &a->half[1]);
}
