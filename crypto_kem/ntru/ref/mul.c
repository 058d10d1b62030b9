/* Every product by the schoolbook rule. */
#include "ring.h"

const uint32_t mul_q_stack = 2 * sizeof(poly);
const uint32_t mul_digits_stack = 3 * sizeof(poly);

/* r = a b mod (2^16, x^n - 1). */
static void convolve(poly *r, const poly *a, const poly *b) {
    for (size_t k = 0; k < NTRU_N; k++) {
        uint32_t sum = 0;
        for (size_t i = 0; i <= k; i++) {
            sum += (uint32_t)a->c[i] * b->c[k - i];
        }
        for (size_t i = k + 1; i < NTRU_N; i++) {
            sum += (uint32_t)a->c[i] * b->c[NTRU_N + k - i];
        }
        r->c[k] = (uint16_t)sum;
    }
}

void mul_q(poly *b, const poly *a) {
    poly product;

    convolve(&product, a, b);
    for (size_t i = 0; i < NTRU_N; i++) {
        b->c[i] = product.c[i] & (NTRU_Q - 1);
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

void mul_small(poly *r, const digits *s, const digits *t) {
    poly a;

    from_ternary(&a, s);
    mul_ternary(r, &a, t);
}

/* Sums of digits below 3 stay under 2^16, and 8 divides 2^16: the convolution serves all three. */
static void mul_digits(digits *r, const digits *a, const digits *b, uint32_t modulus) {
    poly x, y, product;

    for (size_t i = 0; i < NTRU_N; i++) {
        x.c[i] = a->c[i];
        y.c[i] = b->c[i];
    }
    convolve(&product, &x, &y);
    finish_digits(r, 0);
    for (size_t i = 0; i < NTRU_N; i++) {
        r->c[i] = (uint8_t)(modulus == 3 ? mod3(product.c[i]) : product.c[i] & (modulus - 1));
    }
}

void mul_mod2(digits *r, const digits *a, const digits *b, extent needed) {
    (void)needed;
    mul_digits(r, a, b, 2);
}

void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    (void)needed;
    mul_digits(r, a, b, 3);
}

void mul_mod8(digits *r, const digits *a, const digits *b) {
    mul_digits(r, a, b, 8);
}
