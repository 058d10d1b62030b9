/* SPDX-License-Identifier: MIT */
/* Inversion in a small field, by the division steps of Bernstein and Yang (TCHES 2019).
 *
 * An element is rewritten as a polynomial in the first period, inverted mod that period's minimal
 * polynomial, and written back. Polynomials have their highest coefficient first. */
#include "subfield.h"

#include "common/base/secret.h"

/* A vector of digits, with a bit of each word for each. A digit 0 may have either sign, and signs
 * mean nothing mod 2. */
typedef struct {
    uint32_t nonzero, negative;
} vector;

/* The rows of `bases`: the modulus, each period in powers, and each power in periods. */
enum { MODULUS = 0, TO_POWERS = 1, TO_PERIODS = TO_POWERS + SUBFIELD_DEGREE };
static const uint32_t bases[][TO_PERIODS + SUBFIELD_DEGREE] = {
#if LEAST_P == 2
    {BASES_MOD2},
#endif
    {BASES_MOD3_NONZERO},
    {BASES_MOD3_NEGATIVE}};

static vector row(size_t number, uint32_t p) {
    return (vector){bases[p - LEAST_P][number], bases[4 - LEAST_P][number]};
}

/* Repeats the first digit in every place. */
static vector first(vector a) {
    return (vector){mask_if_bit(a.nonzero, 0), mask_if_bit(a.negative, 0)};
}

static vector without_first(vector a) {
    return (vector){a.nonzero >> 1, a.negative >> 1};
}

static vector either(uint32_t mask, vector yes, vector no) {
    return (vector){choose(mask, yes.nonzero, no.nonzero), choose(mask, yes.negative, no.negative)};
}

/* a + b c, digit by digit. Two like digits give 0 mod 2, and their opposite mod 3. */
static vector add_product(vector a, vector b, vector c, uint32_t p) {
    const vector term = {b.nonzero & c.nonzero, b.negative ^ c.negative};
    const uint32_t like = a.nonzero & ~(a.negative ^ term.negative) & (2 - p);
    return (vector){(a.nonzero ^ term.nonzero) | like,
                    choose(a.nonzero, a.negative ^ term.nonzero, term.negative)};
}

static OWN_FRAME void change_basis(vector *a, size_t first_row, uint32_t p) {
    vector sum = {0, 0}, rest = *a;
    UNROLL(1)
    for (size_t i = 0; i < SUBFIELD_DEGREE; i++, rest = without_first(rest)) {
        sum = add_product(sum, row(first_row + i, p), first(rest), p);
    }
    *a = sum;
}

/* Each step cancels the first digit of g with f, and does to r and v what it does to g and f.
 * `delta` is how far the degree of f lies above that of g. */
static vector invert_polynomial(vector g, uint32_t p) {
    vector f = row(MODULUS, p), v = {0, 0}, r = {1, 0};
    uint32_t delta = 1;

    for (size_t i = 0; i < 2 * SUBFIELD_DEGREE - 1; i++) {
        const vector factor = first((vector){g.nonzero, ~(g.negative ^ f.negative)});
        const uint32_t swap = factor.nonzero & mask_if_negative(0 - delta);
        v = (vector){v.nonzero << 1, v.negative << 1};
        const vector next_g = add_product(g, f, factor, p), next_r = add_product(r, v, factor, p);
        f = either(swap, g, f);
        v = either(swap, r, v);
        g = without_first(next_g);
        r = next_r;
        delta = negate_if(swap, delta) + 1;
    }
    v.negative ^= first(f).negative;
    return v;
}

OWN_FRAME void invert_in_subfield(uint8_t coordinates[SUBFIELD_DEGREE], uint32_t p) {
    vector a = {0, 0};

    p = LEAST_P == 3 ? 3 : p; /* for the optimiser */
    UNROLL(1)
    for (size_t i = SUBFIELD_DEGREE; i-- > 0;) {
        a.nonzero = a.nonzero << 1 | (coordinates[i] + 1U) >> 1;
        a.negative = a.negative << 1 | coordinates[i] >> 1;
    }
    change_basis(&a, TO_POWERS, p);
    a = invert_polynomial(a, p);
    change_basis(&a, TO_PERIODS, p);
    UNROLL(1)
    for (size_t i = 0; i < SUBFIELD_DEGREE; i++, a = without_first(a)) {
        const vector digit = first(a);
        coordinates[i] = (uint8_t)(digit.nonzero & (1 + (digit.negative & (p - 2))));
    }
}
