/* SPDX-License-Identifier: MIT */
/* Sample_fg and Sample_rm, of section 1.10 of the NTRU specification. For HRSS, Sample_fg also
 * needs make_correlation_positive, which turns Ternary into Ternary_Plus. */
#include "sample.h"

#include "common/base/secret.h"
#include "common/base/unaligned.h"
#include "encode.h"

#if IMPL_KEEPS_PACKED

/* Each polynomial in turn overwrites the start of the random bytes, as the Thumb-2 samplers allow.
 * Those begin late enough that the first one's padding spares the second one's bytes. */
OWN_FRAME int sample_packed(uint8_t packed[NTRU_MESSAGE_BYTES], randomness *source) {
    enum { SECOND = NTRU_PADDED_N / 4, FIRST = SECOND - DIGIT_WORDS };
    enum { END = FIRST + NTRU_SAMPLE_BYTES / 4 };
    union {
        digits t;
        uint32_t words[END + 2];
    } room;
    uint8_t *bytes = (uint8_t *)&room.words[FIRST];

    room.words[END] = room.words[END + 1] = 0; /* A sampler may read a word ahead. */
    if (draw(source, bytes, NTRU_SAMPLE_BYTES)) {
        return -1;
    }

    sample_iid(&room.t, bytes);
    pack3(packed, &room.t);
#if NTRU_HRSS
    sample_iid(&room.t, bytes + NTRU_IID_BYTES);
#else
    sample_fixed_from(room.words, &room.words[SECOND]);
    finish_digits(&room.t, 0);
#endif
    pack3(packed + NTRU_PACK3_BYTES, &room.t);
    return 0;
}

#else

OWN_FRAME int sample_pair(digits *first, digits *second, randomness *source) {
    uint32_t words[COIN_WORDS];
    uint8_t *bytes = (uint8_t *)words;

    if (draw(source, bytes, NTRU_SAMPLE_BYTES)) {
        return -1;
    }

    sample_iid(first, bytes);
#if NTRU_HRSS
    sample_iid(second, bytes + NTRU_IID_BYTES);
#else
    sample_fixed(second, words + DIGIT_WORDS);
    finish_digits(second, 0);
#endif
    return 0;
}
#endif

/* Every step treats a word's bytes alike, so their order does not matter. */
void make_correlation_positive(digits *t) {
    static const uint8_t even_places[4] = {1, 0, 1, 0};
    const uint32_t ones = opaque(EACH_BYTE(1));

    /* A product is 1 if its digits share a bit, and -1 if they differ in both. Each counts 1 more
     * here, which keeps the bytes from borrowing. */
    uint32_t sum = 0;
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t here = t->words[i], next = load_word(&t->c[4 * i + 1]);
        const uint32_t shared = here & next, differing = here ^ next;
        const uint32_t plus = (shared | shared >> 1) & ones, minus = differing & differing >> 1;
        sum += (ones + plus - minus) * ones >> 24;
    }

    /* Flipping both bits negates a digit that is not 0. */
    const uint32_t chosen = mask_if_below(sum, NTRU_N - 1) & load_word(even_places);
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t word = t->words[i];
        t->words[i] = word ^ 3 * ((word | word >> 1) & chosen);
    }
}
