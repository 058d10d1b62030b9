/* SPDX-License-Identifier: MIT */
/* The products mod 2, 3 and 8. */
#include "common/base/secret.h"
#include "families/ntru/ring.h"
#include "schoolbook.h"

/* Sums of digits below 3 stay under 2^16, and 8 divides 2^16: one rule serves all three moduli. */
static OWN_FRAME void mul_digits(digits *r, const digits *a, const digits *b, uint32_t modulus,
                                 extent needed) {
    poly x, y;

    for (size_t i = 0; i < NTRU_N; i++) {
        x.c[i] = a->c[i];
        y.c[i] = b->c[i];
    }
    finish_digits(r, 0);
    for (size_t i = 0; i < (needed == WHOLE ? NTRU_N : (NTRU_N + 1) / 2); i++) {
        const uint32_t sum = coefficient(&x, &y, i);
        r->c[i] = (uint8_t)(modulus == 3 ? mod3(sum) : sum & (modulus - 1));
    }
}

void mul_mod2(digits *r, const digits *a, const digits *b, extent needed) {
    mul_digits(r, a, b, 2, needed);
}

void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    mul_digits(r, a, b, 3, needed);
}

void mul_mod8(digits *r, const digits *a, const digits *b, extent needed) {
    mul_digits(r, a, b, 8, needed);
}

void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed) {
    mul_mod8(r, a, bits, needed);
}
