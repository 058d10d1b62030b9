/* SPDX-License-Identifier: MIT */
/* The steps that both ways of making keys take: dpke_keys.c and small/dpke_keys.c. */
#ifndef NTRU_KEY_STEPS_H
#define NTRU_KEY_STEPS_H

#include "common/base/unaligned.h"
#include "poly.h"

/* G is g times 3 for HPS and times 3 (x - 1) for HRSS. */
static OWN_FRAME void times_key_factor(poly *a) {
    if (NTRU_HRSS) {
        const uint32_t last = a->c[NTRU_N - 1], first = a->c[0], second = a->c[1];
        UNROLL(2)
        for (size_t i = POLY_WORDS; i > 0; i--) {
            const uint32_t below = load_word((const uint8_t *)&a->c[2 * i - 1]);
            a->words[i] = 3 * ((below + EACH_HALF(NTRU_Q) - a->words[i]) & Q_MASK) & Q_MASK;
        }
        a->c[0] = 3 * (last - first) & (NTRU_Q - 1);
        a->c[1] = 3 * (first - second) & (NTRU_Q - 1);
        a->c[NTRU_N] = 0;
    } else {
        UNROLL(2)
        for (uint32_t *word = a->words; word <= &a->words[POLY_WORDS]; word += 2) {
            const uint32_t first = word[0], second = word[1];
            word[0] = 3 * first & Q_MASK;
            word[1] = 3 * second & Q_MASK;
        }
    }
}

static void reduce_mod_phi(poly *a) {
    const uint32_t minus_last = EACH_HALF(NTRU_Q - a->c[NTRU_N - 1]);
    for (size_t i = 0; i < POLY_WORDS; i += 2) {
        const uint32_t first = a->words[i], second = a->words[i + 1];
        a->words[i] = (first + minus_last) & Q_MASK;
        a->words[i + 1] = (second + minus_last) & Q_MASK;
    }
    a->c[NTRU_N - 1] = 0;
}

#endif
