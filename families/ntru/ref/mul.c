/* SPDX-License-Identifier: MIT */
/* The products mod q. */
#include "common/base/secret.h"
#include "families/ntru/ring.h"
#include "schoolbook.h"

OWN_FRAME void mul_q(poly *b, const poly *a) {
    const poly old = *b;

    for (size_t i = 0; i < NTRU_N; i++) {
        b->c[i] = coefficient(a, &old, i) & (NTRU_Q - 1);
    }
}

OWN_FRAME void mul_q_symmetric(poly *b, const poly *a) {
    const poly old = *b;

    b->c[0] = coefficient(a, &old, 0) & (NTRU_Q - 1);
    for (size_t i = 1; i <= NTRU_N / 2; i++) {
        b->c[i] = b->c[NTRU_N - i] = coefficient(a, &old, i) & (NTRU_Q - 1);
    }
}

/* r = t mod q. t may be r->half[1]. */
static void from_ternary(poly *r, const digits *t) {
    const int32_t last = signed_digit(t->c[NTRU_N - 1]);
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        r->c[i] = (uint16_t)(signed_digit(t->c[i]) & (NTRU_Q - 1));
    }
    finish_poly(r, (uint32_t)last);
}

void mul_ternary(poly *r, const poly *a, const digits *t) {
    from_ternary(r, t);
    mul_q(r, a);
}

OWN_FRAME void mul_small(poly *r, const digits *s, const digits *t, extent needed) {
    poly a;

    (void)needed;
    from_ternary(&a, s);
    mul_ternary(r, &a, t);
}
