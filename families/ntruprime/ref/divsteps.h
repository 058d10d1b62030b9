/* SPDX-License-Identifier: MIT */
/* Inversion mod x^p - x - 1 over a prime field, by the division steps of Bernstein and Yang, "Fast
 * constant-time gcd computation and modular inversion" (2019). */
#ifndef NTRUPRIME_DIVSTEPS_H
#define NTRUPRIME_DIVSTEPS_H

#include "families/ntruprime/poly.h"

#define STEPS (2 * PRIME_P - 1)

typedef int32_t reduction(int32_t x);

/* f and g start as the modulus and the operand, reversed. v and r are their cofactors. */
typedef struct {
    int16_t f[PRIME_P + 2], g[PRIME_P + 2], v[PRIME_P + 2], r[PRIME_P + 2];
} remainders;

/* Exchanges a and b if the mask is all ones. Then b = f0 b - g0 a, moved down by `shift`. */
static inline void eliminate(int16_t *a, int16_t *b, size_t count, size_t shift, uint32_t swap,
                             uint32_t f0, uint32_t g0, reduction *reduce) {
    for (size_t i = 0; i < count; i++) {
        uint32_t first = (uint32_t)a[i], second = (uint32_t)b[i];
        swap_if(swap, &first, &second);
        a[i] = (int16_t)first;
        b[i < shift ? 0 : i - shift] = (int16_t)reduce((int32_t)(f0 * second - g0 * first));
    }
}

static inline size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

/* Coefficient i of x^power. */
#define MONOMIAL(power, i) ((i) == (power) ? 1 : 0)

/* Leaves 1 / (factor a) in s->r, and returns 0; or returns all ones if there is none. */
static inline uint32_t invert(remainders *s, const small *a, int32_t factor, int32_t modulus,
                              reduction *reduce) {
    for (size_t i = 0; i < PRIME_P + 2; i++) {
        s->f[i] = (int16_t)(MONOMIAL(0, i) - MONOMIAL(PRIME_P - 1, i) - MONOMIAL(PRIME_P, i));
        s->g[i] = (int16_t)(i < PRIME_P ? factor * a->c[PRIME_P - 1 - i] : 0);
        s->v[i] = (int16_t)opaque(0);
        s->r[i] = MONOMIAL(0, i);
    }

    uint32_t delta = 1;
    for (size_t step = 0; step < STEPS; step++) {
        uint32_t f0 = (uint32_t)s->f[0], g0 = (uint32_t)s->g[0];
        const uint32_t swap = mask_if_nonzero(g0) & mask_if_negative(0 - delta);
        swap_if(swap, &f0, &g0);
        delta = negate_if(swap, delta) + 1;

        /* The cofactors grow by a coefficient a step. f and g need only as many
         * coefficients as there are steps left. */
        const size_t grown = at_most(step + 1, PRIME_P + 1);
        for (size_t i = grown - 1; i > 0; i--) {
            s->v[i] = (int16_t)opaque((uint32_t)s->v[i - 1]);
        }
        s->v[0] = 0;
        eliminate(s->v, s->r, grown, 0, swap, f0, g0, reduce);
        eliminate(s->f, s->g, at_most(STEPS + 1 - step, PRIME_P + 2), 1, swap, f0, g0, reduce);
    }

    int32_t scale = 1; /* 1 / f[0], by Fermat's little theorem */
    for (int32_t i = 0; i < modulus - 2; i++) {
        scale = reduce(scale * s->f[0]);
    }
    for (size_t i = 0; i < PRIME_P; i++) {
        s->r[i] = (int16_t)reduce(scale * s->v[PRIME_P - 1 - i]);
    }
    return mask_if_nonzero(delta);
}

#endif
