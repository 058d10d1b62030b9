/* SPDX-License-Identifier: MIT */
/* Inversion in the fields F_p[x]/Phi, for p = 2 and 3, without a table: Itoh and Tsujii's chain
 * goes all the way down to F_p, by the binary digits of its length.
 *
 * b = a(x) a(1/x) is symmetric, and s: x -> x^2 generates its (n - 1) / 2 conjugates. The products
 * B(k) = b s(b) ... s^(k-1)(b) obey B(2k) = B(k) s^k(B(k)) and B(k + 1) = b s(B(k)). So
 * a(1/x) s(B((n - 3) / 2)) is the product of a's other conjugates, which is 1 / a up to its sign.
 */
#include "families/ntru/encode.h"
#include "families/ntru/invert.h"
#include "families/ntru/ring.h"

#define HALF_WORDS (NTRU_N / 8 + 1) /* the words that hold the first half */
#define OTHERS ((NTRU_N - 3) / 2)

#if 2 * NTRU_N * NTRU_N * NTRU_N >= 1 << 32
#error "mod_n needs a smaller n"
#endif

typedef void product(digits *r, const digits *a, const digits *b, extent needed);

OWN_FRAME void reflect(digits *r, const digits *a) {
    for (size_t i = 0; i < NTRU_PADDED_N; i++) {
        r->c[i] = a->c[i > 0 && i < NTRU_N ? NTRU_N - i : i];
    }
}

static OWN_FRAME void copy_half(uint32_t *to, const uint32_t *from) {
    for (size_t i = 0; i < HALF_WORDS; i++) {
        to[i] = opaque(from[i]); /* newlib's memcpy would cost more flash */
    }
}

/* k mod n for k below 2 n^2, without a division. */
static uint32_t mod_n(uint32_t k) {
    return k - NTRU_N * (uint32_t)((uint64_t)k * STRIDE(1) >> 32);
}

/* Sets r to the product of a's other conjugates. */
static OWN_FRAME void other_conjugates(digits *r, const digits *a, product *mul) {
    digits image;
    uint32_t b[HALF_WORDS];
    uint32_t power = 2; /* r is B(k), and s^k takes x to this power */

    reflect(&image, a);
    mul(r, a, &image, FIRST_HALF);
    mirror(r);
    copy_half(b, r->words);
    for (int bit = 30 - __builtin_clz(OTHERS); bit >= 0; bit--) {
        const uint32_t one_more = OTHERS >> bit & 1;

        conjugate(&image, r, power * STRIDE(1));
        mul(r, r, &image, FIRST_HALF);
        mirror(r);
        if (one_more) {
            conjugate(&image, r, STRIDE(2));
            copy_half(r->words, b);
            mirror(r);
            mul(r, r, &image, FIRST_HALF);
            mirror(r);
        }
        power = mod_n(power * power << one_more);
    }
    conjugate(&image, r, STRIDE(2));
    reflect(r, a);
    mul(r, r, &image, WHOLE);
}

void invert_mod2(digits *r, const digits *a) {
    other_conjugates(r, a, mul_mod2);
}

/* This has no use for what r holds on entry. */
OWN_FRAME void invert_mod3(digits *r, const digits *f) {
    other_conjugates(r, f, mul_mod3);
    reduce_to_ternary(r);

    /* The norm is coefficient 0 of f r less coefficient n - 1, and is its own inverse. */
    uint32_t sum = 0, above = r->c[0];
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        const uint32_t here = r->c[NTRU_N - 1 - i];
        sum += f->c[i] * (above + 2 * here);
        above = here;
    }
    const uint32_t norm = mod3(sum);
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        r->words[i] *= norm;
    }
    sample_iid(r, r->c); /* which reduces bytes mod 3 */
}
