/* SPDX-License-Identifier: MIT */
/* Inversion in the fields F_p[x]/Phi, for p = 2 and 3, by two norms, after Itoh and Tsujii.
 *
 * The product of an element's conjugates over a subfield lies in that subfield. So the inverse is
 * the product of the other conjugates, over that norm. Conjugates are x -> x^k, which only permutes
 * coefficients.
 *
 * The first norm is b = a(x) a(1/x). It is symmetric, so products of its conjugates need only be
 * half computed. The second goes down to the small field of subfield.h, over which b has t
 * conjugates. With s to generate them, B(k) = b s(b) ... s^(k-1)(b) obeys
 * B(i + j) = B(j) s^j(B(i)), and an addition chain leads to the others' product, s(B(t - 1)). */
#include "invert.h"

#include "common/base/secret.h"
#include "common/base/unaligned.h"
#include "ring.h"
#include "subfield.h"

#define HALF_WORDS (NTRU_N / 8 + 1) /* the words that hold the first half */

typedef void product(digits *r, const digits *a, const digits *b, extent needed);

#define DOUBLING KEPT_POWERS
#define STEP(stride, other) {STRIDE(stride), other},
static const struct {
    uint32_t stride;
    uint8_t other; /* the kept power that joins, or DOUBLING */
} steps[] = {CHAIN_STEPS};

OWN_FRAME void reflect(digits *r, const digits *a) {
    UNROLL(2)
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        r->words[i] = __builtin_bswap32(load_word(&a->c[NTRU_N - 3 - 4 * i]));
    }
    r->c[0] = a->c[0];
    finish_digits(r, a->c[1]);
}

static OWN_FRAME void copy_half(uint32_t *to, const uint32_t *from) {
    UNROLL(4)
    for (size_t i = 0; i < HALF_WORDS; i++) {
        to[i] = opaque(from[i]); /* newlib's memcpy would cost more flash */
    }
}

/* Finds the coordinates of a b, which lies in the subfield. Each is the coefficient at any exponent
 * of its period less the constant term, so a few windows of four coefficients show them all. */
static OWN_FRAME void subfield_product(uint8_t *coordinates, const digits *a, const digits *b,
                                       uint32_t p) {
    static const uint8_t windows[] = {WINDOWS}, places[] = {PERIOD_PLACES};
    uint16_t found[4 * sizeof windows];
    enum { ORIGIN = NTRU_PADDED_N / 4, START = ORIGIN - DIGIT_WORDS };
    uint32_t cycle[ORIGIN + LAST_WINDOW + 2]; /* b repeats, with coefficients -1 to 2 at ORIGIN */

    for (size_t i = 0; i < START; i++) {
        cycle[i] = opaque(0);
    }
    UNROLL(2)
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        cycle[START + i] = opaque(b->words[i]);
    }
    for (size_t i = 0; i <= LAST_WINDOW; i++) {
        store_word((uint8_t *)&cycle[ORIGIN + i] + 1, opaque(b->words[i]));
    }

    UNROLL(1)
    for (size_t i = 0; i < sizeof windows; i++) {
        four_coefficients(&found[4 * i], a, &cycle[windows[i]]);
    }
    UNROLL(1)
    for (size_t j = 0; j < SUBFIELD_DEGREE; j++) {
        const uint32_t sum = found[places[j]] + (p - 1) * found[1];
        coordinates[j] = (uint8_t)(p == 2 ? sum & 1 : mod3(sum));
    }
}

/* r = the sum of the periods, each times its coordinate. Up to its sign, 2^i takes each place in
 * the first half. */
static OWN_FRAME void from_coordinates(digits *r, const uint8_t *coordinates) {
    size_t place = 1;

    r->c[0] = 0;
    for (size_t i = 0; i < NTRU_N / 2; i += SUBFIELD_DEGREE) {
        UNROLL(2)
        for (size_t j = 0; j < SUBFIELD_DEGREE; j++) {
            r->c[place] = coordinates[j];
            place *= 2;
            place = place > NTRU_N / 2 ? NTRU_N - place : place;
        }
    }
    mirror(r);
}

#ifdef IMPL_USES_KRONECKER
#define complete_product(r) ((void)0)
#else
#define complete_product(r) mirror(r)
#endif

/* Replaces the first half of a symmetric b, in r, by all of 1 / b. `image` is working space, and
 * has zeros for padding. */
static OWN_FRAME void invert_symmetric(digits *r, digits *image, uint32_t p, product *mul) {
    uint32_t kept[KEPT_POWERS][HALF_WORDS];
    uint8_t norm[SUBFIELD_DEGREE];

    mirror(r);
    UNROLL(1)
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        if (i < KEPT_POWERS) {
            copy_half(kept[i], r->words);
        }
        conjugate(image, r, steps[i].stride);
        if (steps[i].other != DOUBLING) {
            copy_half(r->words, kept[steps[i].other]);
            mirror(r);
        }
        mul(r, r, image, FIRST_HALF);
        complete_product(r);
    }
    conjugate(image, r, STRIDE(SUBFIELD_GENERATOR));

    copy_half(r->words, kept[0]);
    mirror(r);
    subfield_product(norm, r, image, p);
    invert_in_subfield(norm, p);
    from_coordinates(r, norm);
    mul(r, r, image, FIRST_HALF);
    complete_product(r);
}

#ifndef IMPL_HAS_OWN_INVERSE_MOD2
OWN_FRAME void invert_mod2(digits *r, const digits *a) {
    digits image;

    if (IMPL_USES_SYMMETRY) {
        finish_digits(&image, 0);
        finish_digits(r, 0);
        copy_half(r->words, a->words);
        invert_symmetric(r, &image, 2, mul_mod2);
    } else {
        reflect(&image, a);
        mul_mod2(r, a, &image, FIRST_HALF);
        invert_symmetric(r, &image, 2, mul_mod2);
        reflect(&image, a);
        mul_mod2(r, r, &image, WHOLE);
    }
}
#endif

OWN_FRAME void invert_mod3(digits *r, const digits *f) {
    digits image;

    finish_digits(&image, 0);
    invert_symmetric(r, &image, 3, mul_mod3);
    reflect(&image, f);
    mul_mod3(r, r, &image, WHOLE);
    reduce_to_ternary(r);
}
