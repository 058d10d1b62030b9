/* SPDX-License-Identifier: MIT */
/* Inversion in the fields F_p[x]/Phi, for p = 2 and 3, after Itoh and Tsujii.
 *
 * The product of all conjugates of a is its norm, which is 1 or -1. So the product of all but a
 * itself is the inverse, up to that sign. Conjugates are x -> x^k, which only permutes
 * coefficients.
 *
 * One conjugate is a(1/x). Pairing each with its mirror image leaves m = (n - 1) / 2 conjugates
 * of b = a(x) a(1/x). Those are symmetric, so their products need only be half computed. With
 * s: x -> x^2, which generates them, B(k) = b s(b) ... s^(k-1)(b) obeys B(i + j) = B(j) s^j(B(i)),
 * and an addition chain leads to B(m - 1). Then 1 / a = a(1/x) s(B(m - 1)), up to the sign. */
#include "invert.h"

#include "common/base/secret.h"
#include "common/base/unaligned.h"
#include "ring.h"

#define HALF_WORDS (NTRU_N / 8 + 1) /* the words that hold coefficients 0 to m */

typedef void product(digits *r, const digits *a, const digits *b, extent needed);

#define DOUBLING KEPT_POWERS
#define STEP(stride, other) {STRIDE(stride), other},
static const struct {
    uint32_t stride;
    uint8_t other; /* the kept power that joins, or DOUBLING */
} steps[] = {
#include "inversion_chain.h"
};

/* r(x) = a(1/x). */
static OWN_FRAME void reflect(digits *r, const digits *a) {
    finish_digits(r, 0);
    r->c[0] = a->c[0];
    for (size_t i = 1; i < NTRU_N; i += 4) {
        store_word(&r->c[i], __builtin_bswap32(load_word(&a->c[NTRU_N - 3 - i])));
    }
}

static void copy_half(uint32_t *to, const uint32_t *from) {
    UNROLL(4)
    for (size_t i = 0; i < HALF_WORDS; i++) {
        to[i] = opaque(from[i]); /* newlib's memcpy would cost more flash */
    }
}

/* r = the product of all conjugates of a but a itself. */
static OWN_FRAME void norm_over(digits *r, const digits *a, product *mul) {
    uint32_t kept[KEPT_POWERS][HALF_WORDS];
    digits image;

    reflect(&image, a);
    mul(r, a, &image, FIRST_HALF);
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        mirror(r);
        if (i < KEPT_POWERS) {
            copy_half(kept[i], r->words);
        }
        conjugate(&image, r, steps[i].stride);
        if (steps[i].other != DOUBLING) {
            copy_half(r->words, kept[steps[i].other]);
            mirror(r);
        }
        mul(r, r, &image, FIRST_HALF);
    }
    mirror(r);
    conjugate(&image, r, STRIDE(2));
    reflect(r, a);
    mul(r, r, &image, WHOLE);
}

void invert_mod2(digits *r, const digits *a) {
    norm_over(r, a, mul_mod2);
}

void invert_mod3(digits *r, const digits *f) {
    norm_over(r, f, mul_mod3);
    reduce_to_ternary(r);

    /* The product f r is the norm plus a multiple of Phi, so the norm is its coefficient 0 less its
     * last. If that is -1, r is negated. */
    uint32_t norm = (uint32_t)f->c[0] * r->c[0];
    UNROLL(3)
    for (size_t i = 1; i < NTRU_N - 1; i++) {
        norm += f->c[i] * (r->c[NTRU_N - i] + 2U * r->c[NTRU_N - 1 - i]);
    }
    const uint32_t flip = mask_if_bit(mod3(norm), 1);
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t nonzero = (r->words[i] + EACH_BYTE(1)) >> 1 & EACH_BYTE(1);
        r->words[i] ^= 3 * nonzero & flip;
    }
}
