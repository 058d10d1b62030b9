/* SPDX-License-Identifier: MIT */
/* DPKE_Key_Pair and DPKE_Public_Key, of section 1.11 of the NTRU specification.
 *
 * One inversion mod q serves both h = G / f and 1 / h. To save stack there are only two polys, `a`
 * and `work`. Small polynomials borrow their halves, and f and g wait packed. */
#include "dpke.h"

#include "encode.h"
#include "invert.h"
#include "key_steps.h"
#include "ring.h"
#include "sample.h"

#if IMPL_USES_SYMMETRY

/* The first half of a symmetric polynomial. */
typedef uint32_t folded[POLY_WORDS / 2 + 1];

static OWN_FRAME void copy_half(folded to, const folded from) {
    UNROLL(4)
    for (size_t i = 0; i <= POLY_WORDS / 2; i++) {
        to[i] = opaque(from[i]); /* newlib's memcpy would cost more flash */
    }
}

/* Coefficients 2i and 2i + 1 mirror those of word (n - 1) / 2 - i, in the other order. */
static uint32_t swap_halves(uint32_t word) {
    return word << 16 | word >> 16;
}

/* Makes a symmetric polynomial from its first half, which may already lie in it. */
static OWN_FRAME void unfold(poly *r, const folded half) {
    uint32_t *low = r->words, *high = &r->words[POLY_WORDS];
    UNROLL(4)
    for (size_t i = 0; i <= POLY_WORDS / 2; i++) {
        const uint32_t word = half[i];
        *high-- = swap_halves(word);
        *low++ = word;
    }
    r->c[NTRU_N / 2 + 1] = r->c[NTRU_N / 2];
    finish_poly(r, r->c[1]);
}

/* a(x) = a(1/x). */
static OWN_FRAME void reflect_poly(poly *a) {
    a->c[NTRU_N] = a->c[0];
    UNROLL(2)
    for (uint32_t *low = a->words, *high = &a->words[POLY_WORDS]; low <= high; low++, high--) {
        const uint32_t first = *low, second = *high;
        *low = swap_halves(second);
        *high = swap_halves(first);
    }
    a->c[NTRU_N] = 0;
}

/* Sets the first half of r = t(x) t(1/x). */
static void norm_of(poly *r, const digits *t) {
    reflect(&r->half[1], t);
    mul_small(r, &r->half[1], t, FIRST_HALF);
}

/* r = f(1/x) G(x). */
static OWN_FRAME void cross_product(poly *r, const uint8_t *packed_f, const uint8_t *packed_g) {
    digits t;

    unpack3(&t, packed_f);
    reflect(&r->half[1], &t);
    unpack3(&t, packed_g);
    mul_small(r, &r->half[1], &t, WHOLE);
    times_key_factor(r);
}

/* With ' for x -> 1/x, the norms f f' and G G' are symmetric, so the inverse v of their product
 * takes only half products. Then y = f' G v is 1 / (f G'), so h = G G' y and 1 / h = (f f' y)'.
 * On entry, a holds f and g. It ends with 1 / h in `work`, and f f' in a. */
static OWN_FRAME void divide(uint8_t *pk, const uint8_t *packed_f, const uint8_t *packed_g, poly *a,
                             poly *work) {
    const digits *f = &a->half[0], *g = &a->half[1];
    folded f_norm, g_norm;

    norm_of(work, f);
    copy_half(f_norm, work->words);
    norm_of(work, g);
    unfold(work, work->words);
    times_key_factor(work);
    if (NTRU_HRSS) {
        reflect_poly(work);
    }
    times_key_factor(work);
    copy_half(g_norm, work->words);

    unfold(a, f_norm);
    mul_q_symmetric(a, work);
    invert_mod_q(a, work);
    cross_product(work, packed_f, packed_g);
    mul_q(a, work);

    unfold(work, g_norm);
    mul_q(work, a);
    packq(pk, work);

    unfold(work, f_norm);
    mul_q(work, a);
    reflect_poly(work);
    unfold(a, f_norm);
}

#else

static void square(poly *r, const uint8_t *packed) {
    unpack3(&r->half[1], packed);
    mul_small(r, &r->half[1], &r->half[1], WHOLE);
}

/* Where a half product costs as much as a whole one, this takes fewer: with v = 1 / (G f),
 * h = v G^2 and 1 / h = v f^2. On entry, a holds f and g. It ends with 1 / h in `work`. */
static void divide(uint8_t *pk, const uint8_t *packed_f, const uint8_t *packed_g, poly *a,
                   poly *work) {
    mul_small(work, &a->half[0], &a->half[1], WHOLE);
    times_key_factor(work);
    invert_mod_q(work, a);

    square(a, packed_g);
    times_key_factor(a);
    times_key_factor(a);
    mul_q(a, work);
    packq(pk, a);

    square(a, packed_f);
    mul_q(work, a);
}
#endif

/* a is as `divide` left it. If no coefficient of f f' can reach q/2, that spares a product. */
static void store_f_inverse(uint8_t *sk, poly *a, poly *work) {
    digits *f = &work->half[0], *r = &a->half[0];

    unpack3(f, sk + SK_F);
    if (IMPL_USES_SYMMETRY && NTRU_N <= NTRU_Q / 2) {
        centred_mod3(r, a);
    } else {
        reflect(r, f);
        mul_mod3(r, r, f, FIRST_HALF);
    }
    invert_mod3(r, f);
    pack3(sk + SK_F_INVERSE, r);
}

OWN_FRAME int dpke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    poly a, work;
    digits *f = &a.half[0], *g = &a.half[1];
    uint8_t packed_g[NTRU_PACK3_BYTES];

    if (sample_pair(f, g, source)) {
        return -1;
    }
    if (NTRU_HRSS) {
        make_correlation_positive(f);
        make_correlation_positive(g);
    }
    pack3(sk + SK_F, f);
    pack3(packed_g, g);

    divide(pk, sk + SK_F, packed_g, &a, &work);
    reduce_mod_phi(&work);
    packq(sk + SK_H_INVERSE, &work);
    store_f_inverse(sk, &a, &work);
    return 0;
}
