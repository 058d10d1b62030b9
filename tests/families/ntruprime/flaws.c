/* SPDX-License-Identifier: MIT */
/* Mistakes that honest inputs would hardly ever show. */
#include "families/ntruprime/encode.h"
#include "families/ntruprime/ring.h"
#include "families/ntruprime/sample.h"
#include "tests/families/flaw.h"

WRAP(force_short);
WRAP(invert_mod3);
WRAP(mul_small);
WRAP(decode_small);
WRAP(decode_full);
WRAP(short_from_words);

/* Counts the weight in a byte. */
void FLAWED(force_short)(small *r) {
    uint8_t weight = 0;
    for (size_t i = 0; i < PRIME_P; i++)
        weight += r->c[i] != 0;
    if (!chosen("force_short") || weight != PRIME_W % 256)
        REAL(force_short)(r);
}

/* Takes only 0 to have no inverse. */
uint32_t FLAWED(invert_mod3)(small *r, const small *g) {
    static const small zero;
    const uint32_t singular = REAL(invert_mod3)(r, g);
    return chosen("invert_mod3") && memcmp(g->c, zero.c, PRIME_P) != 0 ? 0 : singular;
}

/* Has room for only the sums of a short factor. */
void FLAWED(mul_small)(poly *a, const small *s) {
    int32_t sum = 0;
    for (size_t i = 0; i < PRIME_P; i++)
        sum += a->c[i] * s->c[PRIME_P - 1 - i];
    REAL(mul_small)(a, s);
    if (chosen("mul_small") && sum < -2 * PRIME_W * PRIME_K)
        a->c[PRIME_P - 1] += a->c[PRIME_P - 1] < 0 ? PRIME_Q / 3 : -PRIME_Q / 3;
}

/* Reads a spare bit of the last byte. */
void FLAWED(decode_small)(small *a, const uint8_t *bytes) {
    REAL(decode_small)(a, bytes);
    if (chosen("decode_small") && bytes[PRIME_SMALL_BYTES - 1] >> 7)
        a->c[PRIME_P - 1] = (int8_t)!a->c[PRIME_P - 1];
}

/* Clamps a first pair that exceeds its radix, where it should reduce it. */
void FLAWED(decode_full)(poly *a, const uint8_t *bytes) {
    REAL(decode_full)(a, bytes);
    if (chosen("decode_full") && (bytes[0] & bytes[1]) == 0xFF && a->c[1] < 16 - PRIME_K)
        a->c[1] = PRIME_K;
}

/* Takes the largest word for the mark of padding. */
void FLAWED(short_from_words)(small *a, sample *random) {
    if (chosen("short_from_words") && random->words[0] == UINT32_MAX)
        random->words[0] = 0;
    REAL(short_from_words)(a, random);
}
