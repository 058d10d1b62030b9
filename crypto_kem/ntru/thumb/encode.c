/* encode.h, a word at a time. sample_fixed.S has the rest. */
#include "encode.h"

#include "simd.h"
#include "unaligned.h"

void pack3(uint8_t out[NTRU_PACK3_BYTES], const digits *t) {
    /* The top byte of this product is d0 + 3 d1 + 9 d2 + 27 d3, and the lower ones do not carry. */
    const uint32_t weights = in_register(0x0103091b), fifth = in_register(81U << 24);
#pragma GCC unroll 2
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i++) {
        const uint8_t *d = &t->c[5 * i];
        out[i] = (uint8_t)((load_word(d) * weights + d[4] * fifth) >> 24);
    }
}

void unpack3(digits *t, const uint8_t in[NTRU_PACK3_BYTES]) {
    /* byte / 243 as a fraction, whose whole part drops out. Tripling it pushes out the digits. */
    const uint32_t scale = in_register(UINT32_MAX / 243 + 1), three = in_register(3);
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i++) {
        uint64_t fraction = in[i] * scale;
#pragma GCC unroll 5
        for (size_t j = 5; j--;) {
            fraction = (uint64_t)(uint32_t)fraction * three;
            t->c[5 * i + j] = (uint8_t)(fraction >> 32);
        }
    }
    finish_digits(t, 0);
}

/* Two coefficients fit in the word that starts at their first byte, and four such pairs fill log q
 * bytes. The word of the last pair would reach past the end, so that one is treated apart. */
enum {
    PAIR_BITS = 2 * NTRU_LOG_Q,
    GROUPS = (POLY_WORDS - 1) / 4,
    LAST_GROUP_PAIRS = (POLY_WORDS - 1) % 4,
    LAST_PAIR_SHIFT = 32 - NTRU_PAD_BITS - PAIR_BITS,
};

SIMD_FUNCTION join_pair(uint32_t pair) {
    return (pair & 0xffff) | (pair >> 16) << NTRU_LOG_Q;
}

SIMD_FUNCTION split_pair(uint32_t word, size_t shift) {
    const uint32_t mask = in_register(EACH_HALF(NTRU_Q - 1));
    return low_halves(word >> shift, word >> (shift + NTRU_LOG_Q)) & mask;
}

/* Returns the last word that it stored. */
SIMD_FUNCTION pack_pairs(uint8_t *out, const uint32_t *pairs, size_t count) {
    uint32_t word = 0;
#pragma GCC unroll 4
    for (size_t j = 0; j < count; j++) {
        const size_t byte = j * PAIR_BITS / 8, previous = j ? (j - 1) * PAIR_BITS / 8 : 0;
        word = word >> 8 * (byte - previous) | join_pair(pairs[j]) << j * PAIR_BITS % 8;
        store_word(out + byte, word);
    }
    return word;
}

void packq(uint8_t out[NTRU_PACKQ_BYTES], const poly *a) {
    for (size_t i = 0; i < GROUPS; i++) {
        pack_pairs(out + NTRU_LOG_Q * i, &a->words[4 * i], 4);
    }
    pack_pairs(out + NTRU_LOG_Q * GROUPS, &a->words[4 * GROUPS], LAST_GROUP_PAIRS);

    const uint32_t before = join_pair(a->words[POLY_WORDS - 2]) >> (PAIR_BITS - LAST_PAIR_SHIFT);
    const uint32_t last = join_pair(a->words[POLY_WORDS - 1]) << LAST_PAIR_SHIFT;
    store_word(out + NTRU_PACKQ_BYTES - 4, before | last);
}

/* Returns `sum` plus the pairs, half by half. */
SIMD_FUNCTION unpack_pairs(uint32_t *pairs, const uint8_t *in, size_t count, uint32_t sum) {
    uint32_t words[4];
#pragma GCC unroll 4
    for (size_t j = 0; j < count; j++) {
        words[j] = load_word(in + j * PAIR_BITS / 8);
    }
#pragma GCC unroll 4
    for (size_t j = 0; j < count; j++) {
        pairs[j] = split_pair(words[j], j * PAIR_BITS % 8);
        sum = add_halves(sum, pairs[j]);
    }
    return sum;
}

void unpackq(poly *a, const uint8_t in[NTRU_PACKQ_BYTES]) {
    uint32_t sum = split_pair(load_word(in + NTRU_PACKQ_BYTES - 4), LAST_PAIR_SHIFT);
    a->words[POLY_WORDS - 1] = sum;
    for (size_t i = 0; i < GROUPS; i++) {
        sum = unpack_pairs(&a->words[4 * i], in + NTRU_LOG_Q * i, 4, sum);
    }
    sum = unpack_pairs(&a->words[4 * GROUPS], in + NTRU_LOG_Q * GROUPS, LAST_GROUP_PAIRS, sum);
    finish_poly(a, 0 - sum - (sum >> 16));
}

void sample_iid(digits *t, const uint8_t coins[NTRU_IID_BYTES]) {
#pragma GCC unroll 2
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        t->words[i] = bytes_mod3(load_word(coins + 4 * i));
    }
    finish_digits(t, 0);
}
