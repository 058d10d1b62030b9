/* SPDX-License-Identifier: MIT */
/* From random words to polynomials. */
#ifndef NTRUPRIME_SAMPLE_H
#define NTRUPRIME_SAMPLE_H

#include "common/kem/randomness.h"
#include "poly.h"

#define small_from_words PRIVATE(small_from_words)
#define short_from_words PRIVATE(short_from_words)
#define uniform_from_words PRIVATE(uniform_from_words)

/* p random words. What follows them is room to work in, and need not have been written. */
typedef union {
    uint32_t words[PRIME_PADDED];
    uint8_t bytes[4 * PRIME_PADDED];
} sample;

/* Every implementation supplies these three. None has a buffer on the stack. */
void small_from_words(small *a, const sample *random);
void short_from_words(small *a, sample *random); /* sorts in `random`, and so destroys it */
void uniform_from_words(poly *a, const sample *random);

/* Makes words of bytes, taken as little-endian. */
static inline void read_words(sample *random) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < PRIME_P; i++) {
        random->words[i] = __builtin_bswap32(random->words[i]);
    }
#endif
    (void)random;
}

/* Returns non-zero if the source fails. Its stack holds one sample. */
static OWN_FRAME __attribute__((unused)) int draw_short(small *a, randomness *source) {
    sample random;

    if (draw(source, random.bytes, PRIME_SAMPLE_BYTES)) {
        return -1;
    }
    read_words(&random);
    short_from_words(a, &random);
    return 0;
}

#endif
