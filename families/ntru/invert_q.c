/* SPDX-License-Identifier: MIT */
/* Inversion mod (q, Phi): invert mod 2, then lift through 3, 6 and all the bits.
 *
 * If a v = 1 - e with e = 0 mod 2^k, then v (1 + e) is right to 2k bits and v (1 + e + e^2) to 3k.
 * Wherever the operands have at most three bits, the product mod 8 serves, at half the cost. */
#include "invert.h"

#include "common/base/secret.h"
#include "ring.h"

#define Q_MASK EACH_HALF(NTRU_Q - 1)

/* Sets each digit of r to three bits of a's coefficient, from bit `shift` up. */
static OWN_FRAME void three_bits(digits *r, const poly *a, unsigned shift) {
    for (size_t i = 0; i < NTRU_N - 1; i += 4) {
        const uint16_t four[4] = {a->c[i], a->c[i + 1], a->c[i + 2], a->c[i + 3]};
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            r->c[i + j] = four[j] >> shift & 7;
        }
    }
    finish_digits(r, a->c[NTRU_N - 1] >> shift & 7);
}

/* r = a. a may be r->half[1]. */
static OWN_FRAME void widen(poly *r, const digits *a) {
    const uint8_t last = a->c[NTRU_N - 1];
    for (size_t i = 0; i < NTRU_N - 1; i += 4) {
        const uint8_t four[4] = {a->c[i], a->c[i + 1], a->c[i + 2], a->c[i + 3]};
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            r->c[i + j] = four[j];
        }
    }
    finish_poly(r, last);
}

/* Replaces v, which e holds on entry, by 1 - a v mod (q, Phi). Reducing mod Phi is what makes e
 * divisible by 2^k. */
static OWN_FRAME void defect(poly *e, const poly *a) {
    mul_q(e, a);
    const uint32_t last = EACH_HALF(e->c[NTRU_N - 1] + NTRU_Q);
    UNROLL(2)
    for (size_t i = 0; i < POLY_WORDS; i++) {
        e->words[i] = (last - e->words[i]) & Q_MASK;
    }
    e->c[0] = (e->c[0] + 1) & (NTRU_Q - 1);
    e->c[NTRU_N - 1] = 0;
}

/* r(x) = a(x^2), which is the square mod 2 in each bit of the digits. */
static OWN_FRAME void square_mod2(digits *r, const digits *a) {
    UNROLL(2)
    for (size_t i = 0; i < NTRU_N / 2; i++) {
        const uint8_t low = a->c[i], high = a->c[NTRU_N / 2 + 1 + i];
        r->c[2 * i] = low;
        r->c[2 * i + 1] = high;
    }
    finish_digits(r, a->c[NTRU_N / 2]);
}

/* Lifts v from 1 / a mod 2 to 1 / a mod 8, by one step of the third order. The last two arguments
 * are working space. */
static void lift_to_three_bits(digits *v, const poly *a, digits *e, digits *square) {
    three_bits(e, a, 0);
    mul_mod8(e, e, v);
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
    mul_mod8(v, v, e);
}

/* e += e^2, for e = 0 mod 2^6. Only the bits from 12 on change. */
static OWN_FRAME void add_square(poly *e, digits *square) {
    digits top;

    three_bits(&top, e, 6);
    if (NTRU_LOG_Q == 13) {
        square_mod2(square, &top);
    } else {
        mul_mod8(square, &top, &top);
    }
    UNROLL(4)
    for (size_t i = 0; i < NTRU_N; i++) {
        e->c[i] = (uint16_t)(e->c[i] + (square->c[i] << 12)) & (NTRU_Q - 1);
    }
}

/* Lifts 1 / a mod 2, which lies in r->half[1], to r = 1 / a mod q. Until the last product, r is
 * only room for two small polynomials: the inverse so far, and the correction to it. */
static OWN_FRAME void lift(poly *r, const poly *a) {
    poly e;
    digits *v = &r->half[1], *correction = &r->half[0];

    lift_to_three_bits(v, a, &e.half[0], &e.half[1]);

    widen(&e, v);
    defect(&e, a);
    three_bits(correction, &e, 3);
    mul_mod8(correction, correction, v);
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        v->words[i] += correction->words[i] << 3;
    }

    widen(&e, v);
    defect(&e, a);
    if (NTRU_LOG_Q > 12) {
        add_square(&e, correction);
    }
    e.c[0] |= 1;
    widen(r, v);
    mul_q(r, &e);
}

void invert_mod_q(poly *r, const poly *a) {
    digits *parity = &r->half[0]; /* a mod 2 borrows r's lower half, and its inverse the upper */

    three_bits(parity, a, 0);
    for (size_t i = 0; i <= DIGIT_WORDS; i++) {
        parity->words[i] &= EACH_BYTE(1);
    }
    invert_mod2(&r->half[1], parity);
    lift(r, a);
}
