/* SPDX-License-Identifier: MIT */
/* Products and inverses modulo the cubics x^3 - z. Operands are below 2^13, so a sum of three
 * products reduces to less than 2^13 again. */
#include "families/nttru/ring.h"
#include "field.h"

/* R z for the i-th cubic. */
static inline int32_t root_of(size_t i) {
    const int32_t root = roots[CUBICS / 2 + i / 2];
    return i % 2 ? -root : root;
}

static inline void mul_cubic(int16_t r[3], const int16_t a[3], const int16_t b[3], int32_t z) {
    const int32_t a0 = a[0], a1 = a[1], a2 = a[2], b0 = b[0], b1 = b[1], b2 = b[2];
    const int32_t z_b1 = montgomery(z * b1), z_b2 = montgomery(z * b2);

    r[0] = montgomery(a0 * b0 + a1 * z_b2 + a2 * z_b1);
    r[1] = montgomery(a0 * b1 + a1 * b0 + a2 * z_b2);
    r[2] = montgomery(a0 * b2 + a1 * b1 + a2 * b0);
}

void mul_transformed(poly *r, const poly *a, const poly *b) {
    for (size_t i = 0; i < CUBICS; i++) {
        mul_cubic(r->c + 3 * i, a->c + 3 * i, b->c + 3 * i, root_of(i));
    }
}

/* The adjugate of a, times a, is a scalar: its norm. Gives adjugate / R, and returns norm / R^2. */
static inline int16_t adjugate(int16_t r[3], const int16_t a[3], int32_t z) {
    const int32_t a0 = a[0], a1 = a[1], a2 = a[2];
    const int32_t z_a1 = montgomery(z * a1), z_a2 = montgomery(z * a2);

    r[0] = montgomery(a0 * a0 - a1 * z_a2);
    r[1] = montgomery(a2 * z_a2 - a0 * a1);
    r[2] = montgomery(a1 * a1 - a0 * a2);
    return montgomery(a0 * r[0] + z_a2 * r[1] + z_a1 * r[2]);
}

/* R^2 / x, or 0 for 0, as a power with the exponent q - 2. */
static int16_t invert_scalar(int16_t x) {
    int16_t power = x;

    for (int bit = NTTRU_Q_BITS - 2; bit >= 0; bit--) {
        power = montgomery(power * power);
        if ((NTTRU_Q - 2) >> bit & 1) {
            power = montgomery(power * x);
        }
    }
    return power;
}

/* One inversion, of the product of all the norms, serves for each of them (Montgomery's trick). */
OWN_FRAME uint32_t invert_transformed(poly *r, const poly *a) {
    int16_t norms[CUBICS], before[CUBICS], product = MONTGOMERY_ONE;

    for (size_t i = 0; i < CUBICS; i++) {
        norms[i] = adjugate(r->c + 3 * i, a->c + 3 * i, root_of(i));
        before[i] = product;
        product = montgomery(product * norms[i]);
    }
    int16_t inverse = invert_scalar(product);
    for (size_t i = CUBICS; i-- > 0;) {
        const int16_t factor = montgomery(inverse * before[i]);
        inverse = montgomery(inverse * norms[i]);
        for (size_t j = 3 * i; j < 3 * i + 3; j++) {
            r->c[j] = montgomery(r->c[j] * factor);
        }
    }
    return ~mask_if_nonzero((uint32_t)product); /* |product| < q, so only 0 is 0 mod q */
}
