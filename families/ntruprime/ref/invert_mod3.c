/* SPDX-License-Identifier: MIT */
#include "divsteps.h"
#include "families/ntruprime/ring.h"

OWN_FRAME uint32_t invert_mod3(small *r, const small *g) {
    remainders s;

    const uint32_t singular = invert(&s, g, 1, 3, centred_3);
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        r->c[i] = (int8_t)(i < PRIME_P ? s.r[i] : 0);
    }
    return singular;
}
