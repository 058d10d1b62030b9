/* SPDX-License-Identifier: MIT */
#include "families/ntruprime/sample.h"

#include "common/arith/portable/sort.h"

void small_from_words(small *a, const sample *random) {
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        a->c[i] =
            (int8_t)(i < PRIME_P ? (int32_t)(3 * (random->words[i] & 0x3fffffff) >> 30) - 1 : 0);
    }
}

/* The low two bits of a word carry its coefficient, plus 1, to a random place. */
void short_from_words(small *a, sample *random) {
    uint32_t *words = random->words;

    for (size_t i = 0; i < PRIME_P; i++) {
        words[i] = i < PRIME_W ? words[i] & ~1U : (words[i] & ~3U) | 1;
    }
    ntru_m4_sort_portable(words, PRIME_P);
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        a->c[i] = (int8_t)(i < PRIME_P ? (int32_t)(words[i] & 3) - 1 : 0);
    }
}

/* (word mod q) - k. Folding the top ten bits down brings the word within centred_q's reach. */
static int32_t uniform(uint32_t word) {
    return centred_q((int32_t)((word >> 22) * ((1 << 22) % PRIME_Q) + (word & 0x3fffff)) - PRIME_K);
}

void uniform_from_words(poly *a, const sample *random) {
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        a->c[i] = (int16_t)(i < PRIME_P ? uniform(random->words[i]) : 0);
    }
}
