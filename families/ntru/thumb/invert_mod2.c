/* SPDX-License-Identifier: MIT */
/* The inverse mod (2, Phi) of a symmetric polynomial, by Bernstein and Yang's division steps.
 *
 * A symmetric polynomial is one in y = x + 1/x, in which Phi has only the degree m = (n - 1) / 2.
 * That halves both the steps and their length. Polynomials have a coefficient to a bit. */
#include "common/arith/thumb/divsteps_mod2.h"
#include "common/base/secret.h"
#include "families/ntru/invert.h"
#include "families/ntru/ring.h"
#include "inversion_plan.h"

#define DEGREE (NTRU_N / 2)
#define WORDS (DEGREE / 32 + 1)

/* To each coefficient whose index has bit k set, adds the one that was 2^j above it. A word of
 * zeros follows a. */
static OWN_FRAME void add_from_above(uint32_t *a, unsigned k, unsigned j) {
    static const uint32_t masks[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
    const size_t skip = (1U << j) / 32;

    if (j < 5) {
        for (const uint32_t *end = a + WORDS; a != end; a++) {
            a[0] ^= (a[0] >> (1U << j) | a[1] << (32 - (1U << j))) & masks[k];
        }
    } else {
        const uint32_t mask = k < 5 ? masks[k] : UINT32_MAX;
        const size_t word_bit = (1U << k) / 32;
        for (size_t i = word_bit; i + skip < WORDS; i = (i + 1) | word_bit) {
            a[i] ^= a[i + skip] & mask;
        }
    }
}

/* Write a = e(x^2) + y o(x^2), with e and o symmetric. Then a[2i] = e[i] and
 * a[2i + 1] = o[i] + o[i + 1], and x -> x^2 takes y to y^2. So e and o give the even and odd powers
 * of y, and layer k splits all parts at the k-th halving. */
static void to_powers_of_y(uint32_t *a) {
    for (unsigned k = 0; 2U << k < DEGREE; k++) {
        for (unsigned j = k + 1; 1U << j < DEGREE; j++) {
            add_from_above(a, k, j);
        }
    }
}

static void from_powers_of_y(uint32_t *a) {
    for (unsigned k = 31 - (unsigned)__builtin_clz(DEGREE); k-- > 0;) {
        add_from_above(a, k, k + 1);
    }
}

/* Inverts a polynomial in y of a degree below m.
 *
 * The remainders keep their leading terms in their top bit, T, so the last is y^T. The cofactors
 * take the same steps, from 0 and 1 / y, and so end with y^(T - 1) / a. A batch of steps leaves out
 * the words that are still zero, and those too low to reach bit T - 1 in time. */
static OWN_FRAME void invert_in_y(uint32_t *a) {
    static const uint32_t modulus[WORDS] = {PHI_IN_Y};
    divstep_words remainders[WORDS + DIVSTEP_BLOCK], cofactors[2 * WORDS + DIVSTEP_BLOCK];
    const divstep_words *top = &remainders[WORDS - 1];
    uint32_t lead = 32 * WORDS - 1 - DEGREE, choices[2];

    for (size_t i = 0; i < WORDS + DIVSTEP_BLOCK; i++) {
        remainders[i] = i < WORDS ? (divstep_words){modulus[i], a[i]} : (divstep_words){0, 0};
    }
    for (size_t i = 0; i < 2 * WORDS + DIVSTEP_BLOCK; i++) {
        cofactors[i].f = cofactors[i].g = opaque(0);
    }
    for (size_t batch = 0; batch < 2 * WORDS; batch++) {
        const size_t low = batch < WORDS ? 0 : batch - WORDS;
        lead = ntru_m4_choose_divsteps(choices, top->f, top->g, lead);
        ntru_m4_replay_divsteps(&remainders[low], top + 1, choices, 0);
        ntru_m4_replay_divsteps(&cofactors[low], &cofactors[batch + 1], choices,
                                batch == 0 ? 1U << 31 : 0);
    }
    for (size_t i = 0; i < WORDS; i++) {
        a[i] = cofactors[WORDS - 1 + i].f >> 30 | cofactors[WORDS + i].f << 2;
    }
}

/* One multiplication gathers four digits into a nibble, or spreads them out. */
OWN_FRAME void invert_mod2(digits *r, const digits *a) {
    const uint32_t multiple_of_phi = mask_if_bit(a->c[DEGREE], 0);
    uint32_t bits[WORDS + 1];

    for (size_t i = 0; i < WORDS; i++) {
        uint32_t word = 0;
        UNROLL(8)
        for (size_t j = 0; j < 8; j++) {
            word = word >> 4 | (a->words[8 * i + j] * opaque(0x10204080) & 0xf0000000);
        }
        bits[i] = word ^ multiple_of_phi;
    }
    bits[WORDS - 1] &= (1U << DEGREE % 32) - 1;
    bits[WORDS] = 0;

    to_powers_of_y(bits);
    invert_in_y(bits);
    from_powers_of_y(bits);

    for (size_t i = 0; i < WORDS; i++) {
        const uint32_t word = bits[i];
        UNROLL(8)
        for (size_t j = 0; j < 8; j++) {
            r->words[8 * i + j] = (word >> 4 * j & 15) * opaque(0x00204081) & EACH_BYTE(1);
        }
    }
    finish_digits(r, 0);
    mirror(r);
}
