/* SPDX-License-Identifier: MIT */
/* Inversion mod (q, Phi): invert mod 2, then lift to 3 bits, and from there to all.
 *
 * If a v = 1 - e with e = 0 mod 2^k, then v (1 + e) is right to 2k bits and v (1 + e + e^2) to 3k.
 * Wherever the operands have at most three bits, the product mod 8 serves, at half the cost.
 * Kronecker substitution favours any product with one short operand, so it has a lift of its own.
 * If a is symmetric, so is every value here. */
#include "invert.h"

#include "common/base/secret.h"
#include "ring.h"

/* What is computed of small polynomials, and how many pairs of digits that is, before the last. */
#define NEEDED (IMPL_USES_SYMMETRY ? FIRST_HALF : WHOLE)
#define PAIRS (IMPL_USES_SYMMETRY ? POLY_WORDS / 2 + 1 : POLY_WORDS)

static void complete(digits *a) {
    if (IMPL_USES_SYMMETRY) {
        mirror(a);
    }
}

/* b = a b mod q, up to a multiple of Phi, for coefficients of at most so many bits. */
static inline __attribute__((always_inline)) void mul_wide(poly *b, unsigned b_bits, const poly *a,
                                                           unsigned a_bits) {
#ifdef IMPL_USES_KRONECKER
    if (SHORT_ENOUGH(a_bits, b_bits)) {
        mul_short(b, a);
        return;
    }
#endif
    (void)a_bits, (void)b_bits;
#if IMPL_USES_SYMMETRY
    mul_q_symmetric(b, a);
#else
    mul_q(b, a);
#endif
}

/* Sets each digit of r to three bits of a's coefficient, from bit `shift` up. r may be a->half[0].
 * A word's halves and a pair's bytes lie in the same order, on any CPU. */
static OWN_FRAME void three_bits(digits *r, const poly *a, unsigned shift) {
    const uint32_t last = a->c[NTRU_N - 1];
    UNROLL(4)
    for (size_t i = 0; i < PAIRS; i++) {
        const uint32_t both = a->words[i] >> shift & EACH_HALF(7);
        r->pairs[i] = (uint16_t)(both | both >> 8);
    }
    finish_digits(r, last >> shift & 7);
    complete(r);
}

static void parities(digits *r, const poly *a) {
    three_bits(r, a, 0);
    UNROLL(4)
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        r->words[i] &= EACH_BYTE(1);
    }
}

static OWN_FRAME void widen(poly *r, const digits *a) {
    UNROLL(2)
    for (size_t i = 0; i < POLY_WORDS; i += 2) {
        const uint32_t first = a->pairs[i], second = a->pairs[i + 1];
        r->words[i] = (first | first << 8) & EACH_HALF(0xff);
        r->words[i + 1] = (second | second << 8) & EACH_HALF(0xff);
    }
    finish_poly(r, a->c[NTRU_N - 1]);
}

/* e = 1 - a v mod (q, Phi). Reducing mod Phi is what makes e divisible by 2^k. Where it matters to
 * the product, v has three bits. */
static OWN_FRAME void defect(poly *e, const poly *a, const digits *v) {
    widen(e, v);
    mul_wide(e, 3, a, NTRU_LOG_Q);
    const uint32_t last = EACH_HALF(e->c[NTRU_N - 1] + NTRU_Q);
    UNROLL(2)
    for (size_t i = 0; i < POLY_WORDS; i += 2) {
        const uint32_t first = e->words[i], second = e->words[i + 1];
        e->words[i] = (last - first) & Q_MASK;
        e->words[i + 1] = (last - second) & Q_MASK;
    }
    e->c[0] = (e->c[0] + 1) & (NTRU_Q - 1);
    e->c[NTRU_N - 1] = 0;
}

/* r(x) = a(x^2), which is the square mod 2 in each bit of the digits. */
static OWN_FRAME void square_mod2(digits *r, const digits *a) {
    UNROLL(2)
    for (size_t i = 0; i < PAIRS; i++) {
        const uint8_t low = a->c[i], high = a->c[NTRU_N / 2 + 1 + i];
        r->c[2 * i] = low;
        r->c[2 * i + 1] = high;
    }
    finish_digits(r, a->c[NTRU_N / 2]);
    complete(r);
}

/* Lifts v from 1 / a mod 2 to 1 / a mod 8, by one step of the third order. The last two arguments
 * are working space. */
static void lift_to_three_bits(digits *v, const poly *a, digits *e, digits *square) {
    three_bits(e, a, 0);
    mul_mod8_bits(e, e, v, NEEDED);
    complete(e);
    const uint32_t last = EACH_BYTE(e->c[NTRU_N - 1] + 8);
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        e->words[i] = (last - e->words[i]) & EACH_BYTE(7);
    }
    e->c[0] = (e->c[0] + 1) & 7;
    e->c[NTRU_N - 1] = 0;

    /* e^2 mod 8 is 4 (e / 2)^2. */
    square_mod2(square, e);
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        e->words[i] ^= square->words[i] << 1 & EACH_BYTE(4);
    }
    e->c[0] |= 1;
    mul_mod8_bits(v, e, v, NEEDED);
    complete(v);
}

#ifdef IMPL_USES_KRONECKER

#if NTRU_LOG_Q > 13
#error "this lift has too few terms for such a q"
#endif
#define B_BITS (NTRU_LOG_Q - 3)

/* r = b + 8 t mod 2^bits. r may be b or t. */
static OWN_FRAME void add_eightfold(poly *r, const poly *b, const poly *t, unsigned bits) {
    const uint32_t mask = EACH_HALF((1U << bits) - 1);
    const uint32_t room = NTRU_LOG_Q > 12 ? mask : UINT32_MAX; /* keeps a carry in its half */
    const uint32_t *low = b->words, *high = t->words;
    UNROLL(2)
    for (uint32_t *word = r->words; word <= &r->words[POLY_WORDS]; word += 2, low += 2, high += 2) {
        const uint32_t first = low[0] + (high[0] << 3 & room);
        const uint32_t second = low[1] + (high[1] << 3 & room);
        word[0] = first & mask;
        word[1] = second & mask;
    }
}

/* Makes r congruent to b^2 + 8 b^3 mod q / 512. */
static void lowest_terms(poly *r, const poly *b) {
    digits *low = &r->half[1];

    if (NTRU_LOG_Q == 11) { /* A square mod 4 depends only on its root mod 2. */
        parities(low, b);
        mul_small(r, low, low, FIRST_HALF);
        return;
    }
    if (NTRU_LOG_Q == 13) {
        three_bits(&r->half[0], b, 0);
        square_mod2(low, &r->half[0]);
        widen(r, low);
    }
    add_eightfold(r, b, r, NTRU_LOG_Q - 9);
    mul_wide(r, NTRU_LOG_Q - 9, b, B_BITS);
}

/* Lifts v = 1 / a mod 2, and replaces a by its inverse mod q. Once a v = 1 - 8 b, that inverse is
 * v + 8 v (b + 8 b (b + 8 b (b + ...))), in which each product has a short operand. */
static void lift(poly *a, digits *v, poly *b) {
    lift_to_three_bits(v, a, &b->half[0], &b->half[1]);
    defect(b, a, v);
    UNROLL(2)
    for (uint32_t *word = b->words; word != &b->words[POLY_WORDS]; word += 2) {
        const uint32_t first = word[0], second = word[1];
        word[0] = first >> 3 & Q_MASK;
        word[1] = second >> 3 & Q_MASK;
    }

    lowest_terms(a, b);
    add_eightfold(a, b, a, B_BITS - 3);
    mul_wide(a, B_BITS - 3, b, B_BITS);
    add_eightfold(b, b, a, B_BITS);
    widen(a, v);
    mul_wide(a, 3, b, B_BITS);
    widen(b, v);
    add_eightfold(a, b, a, NTRU_LOG_Q);
}

#else

/* b = a b mod 8. */
static void mul_narrow(digits *b, const digits *a) {
    mul_mod8(b, b, a, NEEDED);
    complete(b);
}

/* e += e^2, for e = 0 mod 2^6. Only the bits from 12 on change. The last two arguments are
 * working space. */
static OWN_FRAME void add_square(poly *e, digits *square, digits *top) {
    if (NTRU_LOG_Q == 13) {
        three_bits(top, e, 6);
        square_mod2(square, top);
    } else {
        three_bits(square, e, 6);
        mul_narrow(square, square);
    }
    UNROLL(4)
    for (size_t i = 0; i < NTRU_N; i++) {
        e->c[i] = (uint16_t)(e->c[i] + (square->c[i] << 12)) & (NTRU_Q - 1);
    }
}

/* Lifts v = 1 / a mod 2, and replaces a by its inverse mod q. */
static void lift(poly *a, digits *v, poly *e) {
    digits *correction = &e->half[0];

    lift_to_three_bits(v, a, &e->half[0], &e->half[1]);

    defect(e, a, v);
    three_bits(correction, e, 3);
    mul_narrow(correction, v);
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        v->words[i] += correction->words[i] << 3;
    }

    defect(e, a, v);
    if (NTRU_LOG_Q > 12) {
        add_square(e, &a->half[0], &a->half[1]);
    }
    e->c[0] |= 1;
    widen(a, v);
    mul_wide(a, 6, e, NTRU_LOG_Q);
}
#endif

OWN_FRAME void invert_mod_q(poly *a, poly *work) {
    digits v, *parity = &work->half[0];

    parities(parity, a);
    invert_mod2(&v, parity);
    lift(a, &v, work);
}
