/* SPDX-License-Identifier: MIT */
/* The steps between the products, a coefficient at a time. */
#include "families/ntru/ring.h"

void four_coefficients(uint16_t r[4], const digits *a, const uint32_t *b) {
    for (size_t k = 0; k < 4; k++) {
        const uint8_t *facing = (const uint8_t *)b + NTRU_PADDED_N + k;
        uint32_t sum = 0;
        for (size_t i = 0; i < NTRU_N; i++) {
            sum += (uint32_t)a->c[i] * *facing--;
        }
        r[k] = (uint16_t)sum;
    }
}

void mirror(digits *a) {
    for (size_t i = 1; i <= NTRU_N / 2; i++) {
        a->c[NTRU_N - i] = a->c[i];
    }
}

void conjugate(digits *r, const digits *a, uint32_t stride) {
    const uint32_t k = ((stride >> 16) + 1) * NTRU_N >> 16;
    for (size_t i = 0, from = 0; i < NTRU_N; i++) {
        r->c[i] = a->c[from];
        from += k;
        from -= from >= NTRU_N ? NTRU_N : 0;
    }
}

void add_lift(poly *a, const digits *m, int32_t sign) {
    /* For HRSS, t[i] is the running sum of kappa - m[i] mod 3, where kappa = m(1) / n. */
    uint32_t kappa = 0, t = 0;
    for (size_t i = 0; i < NTRU_N; i++) {
        kappa += m->c[i];
    }
    kappa = mod3(kappa * (NTRU_N % 3)); /* 1 and 2 are their own inverses */

    for (size_t i = 0; i < NTRU_N; i++) {
        const uint32_t next = mod3(t + kappa + 3 - m->c[i]);
        const int32_t lift =
            NTRU_HRSS ? signed_digit(t) - signed_digit(next) : signed_digit(m->c[i]);
        t = next;
        a->c[i] = (uint16_t)((a->c[i] + sign * lift) & (NTRU_Q - 1));
    }
}

void centred_mod3(digits *r, const poly *a) {
    /* Flipping the top bit gives the centred value plus q/2, and a constant is a multiple of Phi.
     */
    const uint32_t last = mod3(a->c[NTRU_N - 1] ^ NTRU_Q / 2);
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        r->c[i] = (uint8_t)mod3(a->c[i] ^ NTRU_Q / 2);
    }
    finish_digits(r, last);
}

void reduce_to_ternary(digits *a) {
    const uint32_t minus_last = 3U - a->c[NTRU_N - 1];
    for (size_t i = 0; i < NTRU_N; i++) {
        a->c[i] = (uint8_t)mod3(a->c[i] + minus_last);
    }
}

uint32_t read_ternary(digits *t, const poly *a) {
    uint32_t error = 0;
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        const uint32_t plus_one = (a->c[i] + 1U - a->c[NTRU_N - 1]) & (NTRU_Q - 1);
        error |= (plus_one + 1) >> 2; /* an error, unless plus_one is 0, 1 or 2 */
        t->c[i] = (uint8_t)mod3(plus_one + 2);
    }
    finish_digits(t, 0);
    return error;
}

uint32_t weight_error(const digits *t) {
    uint32_t ones = 0, twos = 0;
    for (size_t i = 0; i < NTRU_N; i++) {
        ones += t->c[i] & 1;
        twos += t->c[i] >> 1;
    }
    return (ones ^ NTRU_WEIGHT / 2) | (twos ^ NTRU_WEIGHT / 2);
}
