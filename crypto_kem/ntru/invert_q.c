/* Inversion mod (q, Phi): invert mod 2, then lift through 3, 6 and all the bits.
 *
 * If a v = 1 - e with e = 0 mod 2^k, then v (1 + e) is right to 2k bits and v (1 + e + e^2) to 3k.
 * Wherever the operands have at most three bits, the product mod 8 serves, at half the cost. */
#include "invert.h"

#include "ring.h"
#include "secret.h"

#define Q_MASK EACH_HALF(NTRU_Q - 1)

/* The digits of a / 2^shift mod 8. */
static void three_bits(digits *r, const poly *a, unsigned shift) {
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        r->c[i] = a->c[i] >> shift & 7;
    }
    finish_digits(r, a->c[NTRU_N - 1] >> shift & 7);
}

/* r = a. a may be r->half[1]. */
static void widen(poly *r, const digits *a) {
    const uint8_t last = a->c[NTRU_N - 1];
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        r->c[i] = a->c[i];
    }
    finish_poly(r, last);
}

/* r = x + 2^shift y, for digits x that it leaves room for. r may be x. */
static void add_shifted(digits *r, const digits *x, const digits *y, unsigned shift) {
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        r->words[i] = x->words[i] + (y->words[i] << shift);
    }
}

/* e = 1 - a v mod (q, Phi), from e = v. Reducing mod Phi is what makes e divisible by 2^k. */
static void defect(poly *e, const poly *a) {
    mul_q(e, a);
    const uint32_t last = EACH_HALF(e->c[NTRU_N - 1] + NTRU_Q);
    for (size_t i = 0; i < POLY_WORDS; i++) {
        e->words[i] = (last - e->words[i]) & Q_MASK;
    }
    e->c[0] = (e->c[0] + 1) & (NTRU_Q - 1);
    e->c[NTRU_N - 1] = 0;
}

/* v = 1 / a mod 8, by one step of the third order. */
static void invert_mod8(digits *v, const poly *a, digits *e, digits *square) {
    three_bits(e, a, 0);
    for (size_t i = 0; i < NTRU_PADDED_N / 4; i++) {
        square->words[i] = e->words[i] & EACH_BYTE(1);
    }
    invert_mod2(v, square);

    mul_mod8(e, e, v);
    const uint32_t last = EACH_BYTE(e->c[NTRU_N - 1] + 8);
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        e->words[i] = (last - e->words[i]) & EACH_BYTE(7);
    }
    e->c[0] = (e->c[0] + 1) & 7;
    e->c[NTRU_N - 1] = 0;

    /* e^2 mod 8 is 4 (e / 2)^2, and squaring mod 2 is x -> x^2. */
    for (size_t i = 0; i < NTRU_N / 2; i++) {
        square->c[2 * i] = e->c[i] >> 1 & 1;
        square->c[2 * i + 1] = e->c[i + NTRU_N / 2 + 1] >> 1 & 1;
    }
    square->c[NTRU_N - 1] = e->c[NTRU_N / 2] >> 1 & 1;
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        e->words[i] ^= square->words[i] << 2;
    }
    e->c[0] |= 1;
    mul_mod8(v, v, e);
}

OWN_FRAME void invert_mod_q(poly *r, const poly *a) {
    poly e;
    digits *v = &r->half[1], *small = &r->half[0];

    invert_mod8(v, a, &e.half[0], &e.half[1]);

    widen(&e, v);
    defect(&e, a);
    three_bits(small, &e, 3);
    mul_mod8(small, small, v);
    add_shifted(v, v, small, 3);

    widen(&e, v);
    defect(&e, a);
    if (NTRU_LOG_Q > 12) {
        three_bits(small, &e, 6);
        mul_mod8(small, small, small);
        for (size_t i = 0; i < NTRU_N; i++) {
            e.c[i] = (uint16_t)(e.c[i] + (small->c[i] << 12)) & (NTRU_Q - 1);
        }
    }
    e.c[0] |= 1;
    widen(r, v);
    mul_q(r, &e);
}
