/* SPDX-License-Identifier: MIT */
/* The steps that treat each coefficient alone. */
#include "families/nttru/ring.h"
#include "field.h"

void add_transformed(poly *a, const poly *b) {
    for (size_t i = 0; i < NTTRU_N; i++) {
        a->c[i] = (int16_t)(a->c[i] + b->c[i]);
    }
}

void triple(poly *a) {
    for (size_t i = 0; i < NTTRU_N; i++) {
        a->c[i] = (int16_t)(3 * a->c[i]);
    }
}

void centre_mod3(poly *a) {
    const int32_t third = ((1 << 15) + 1) / 3;

    for (size_t i = 0; i < NTTRU_N; i++) {
        const int32_t x = centred_q(a->c[i]);
        a->c[i] = (int16_t)(x - 3 * ((x * third + (1 << 14)) >> 15));
    }
}
