/* Every product by the schoolbook rule. */
#include "ring.h"
#include "secret.h"

const uint32_t mul_q_stack = sizeof(poly);
const uint32_t mul_ternary_stack = 0;
const uint32_t mul_small_stack = sizeof(poly);
const uint32_t mul_digits_stack = 2 * sizeof(poly);

/* The sum of a[i] b[count - 1 - i]. */
static uint32_t diagonal(const uint16_t *a, const uint16_t *b, size_t count) {
    uint32_t sum = 0;
    b += count;
#pragma GCC unroll 8
    for (const uint16_t *end = a + count; a != end;) {
        sum += (uint32_t)*a++ * *--b;
    }
    return sum;
}

/* Coefficient k of a b mod (2^16, x^n - 1). */
static uint16_t coefficient(const poly *a, const poly *b, size_t k) {
    const uint32_t wrapped = diagonal(&a->c[k + 1], &b->c[k + 1], NTRU_N - 1 - k);
    return (uint16_t)(diagonal(a->c, b->c, k + 1) + wrapped);
}

OWN_FRAME void mul_q(poly *b, const poly *a) {
    const poly old = *b;

    for (size_t i = 0; i < NTRU_N; i++) {
        b->c[i] = coefficient(a, &old, i) & (NTRU_Q - 1);
    }
}

/* t may be r->half[1]. */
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

OWN_FRAME void mul_small(poly *r, const digits *s, const digits *t) {
    poly a;

    from_ternary(&a, s);
    mul_ternary(r, &a, t);
}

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

void mul_mod8(digits *r, const digits *a, const digits *b) {
    mul_digits(r, a, b, 8, WHOLE);
}
