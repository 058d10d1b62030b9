/* SPDX-License-Identifier: MIT */
/* Both products by the transform of rows.h, with a single long polynomial on the stack. Once the
 * first operand is transformed its memory is idle, and takes the second, four cosets at a time. */
#include "families/ntruprime/ring.h"
#include "families/ntruprime/thumb/fold.h"

_Static_assert(!PRIME_LPR, "NTRU LPRime has no small implementation");
_Static_assert(sizeof(small) == sizeof(row[4]), "either operand must have room for four cosets");
_Static_assert(2 * PRIME_P <= PRIME_K, "a product of small polynomials must not wrap mod q");

/* Each call fills rows j to j + 3, of which the last two move up to their places. */
void evaluate_small(row out[16], const small *a, const weights table[8]) {
    for (size_t j = 0; j < 8; j += 2) {
        evaluate_four(&out[j], a, &table[j]);
        for (size_t i = 0; i < ROW / 2; i++) {
            out[14 - j].words[i] = opaque(out[j + 2].words[i]);
            out[15 - j].words[i] = opaque(out[j + 3].words[i]);
        }
    }
}

/* Gives the plain product. `a` may be the start of `whole`, or else hold `room`. */
static OWN_FRAME void multiply(long_poly *whole, const poly *a, const small *s, row room[4]) {
    evaluate(whole->rows, a, evaluation);
#pragma GCC unroll 1
    for (size_t first = 0; first < 8; first += 2) {
        evaluate_four(room, s, &evaluation[first]);
#pragma GCC unroll 1
        for (size_t i = 0; i < 4; i++) {
            const size_t j = i < 2 ? first + i : 12 - first + i;
            row *const left = &whole->rows[j];

            split_row(left, left, cosets[j].split);
            split_row(&room[i], &room[i], cosets[j].split);
            mul_blocks(left, &room[i], &roots[j], 1);
            join_row(left, left, cosets[j].join);
        }
    }
    interpolate(whole->rows, interpolation);
}

/* The room ends before the padding begins. */
OWN_FRAME void mul_small(poly *a, const small *s) {
    long_poly whole;

    multiply(&whole, a, s, (row *)a);
    fold(a, &whole);
}

/* A coefficient of the product is a sum of at most 2p terms, so mod q it is exact. */
OWN_FRAME void mul_mod3(small *a, const small *b) {
    long_poly whole;

    for (size_t i = 0; i < PRIME_PADDED; i++) {
        whole.low.c[i] = (int16_t)a->c[i];
    }
    multiply(&whole, &whole.low, b, (row *)a);
    fold(&whole.low, &whole);
    for (size_t i = 0; i < PRIME_P; i++) {
        a->c[i] = (int8_t)centred_3(whole.low.c[i]);
    }
    for (size_t i = PRIME_P; i < PRIME_PADDED; i++) {
        a->c[i] = (int8_t)opaque(0);
    }
}
