/* SPDX-License-Identifier: MIT */
#include "divsteps.h"
#include "families/ntruprime/ring.h"

OWN_FRAME void invert_triple(poly *r, const small *f) {
    remainders s;

    invert(&s, f, 3, PRIME_Q, centred_q);
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        r->c[i] = (int16_t)(i < PRIME_P ? s.r[i] : 0);
    }
}
