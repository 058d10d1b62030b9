/* SPDX-License-Identifier: MIT */
/* The encryption of NTRU LPRime: the public key is a seed for G, and A = Round(a G). 256 bits r
 * become Round(b G) and the top bits of b A + k r, where b is made from r. */
#include "pke.h"

#if PRIME_LPR
#include "common/hash/aes256_ctr.h"
#include "encode.h"
#include "hash.h"
#include "ring.h"
#include "sample.h"

#define STREAM_BLOCKS ((PRIME_SAMPLE_BYTES + 31) / 32 * 2)

static const uint8_t first_counter[16] = {0};

/* Generator: expands the public seed into G. */
static OWN_FRAME void expand_seed(poly *g, const uint8_t *seed) {
    sample random;

    ntru_m4_declassify(seed, PRIME_SEED_BYTES);
    IMPL_AES_PUBLIC(random.words, STREAM_BLOCKS, seed, first_counter);
    uniform_from_words(g, &random);
}

/* HashShort: expands the input into the short polynomial b. */
static OWN_FRAME void expand_input(small *b, const uint8_t *input) {
    sample random;
    uint8_t key[PRIME_HASH_BYTES];

    hash(key, HASH_STREAM_KEY, NULL, input, PKE_INPUT_BYTES);
    IMPL_AES(random.words, STREAM_BLOCKS, key, first_counter);
    short_from_words(b, &random);
}

OWN_FRAME int pke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    poly product;
    small a;

    if (draw(source, pk, PRIME_SEED_BYTES) || draw_short(&a, source)) {
        return -1;
    }
    encode_small(sk, &a);
    expand_seed(&product, pk);
    mul_small(&product, &a);
    encode_rounded(pk + PRIME_SEED_BYTES, &product);
    return 0;
}

int pke_draw(uint8_t *input, randomness *source) {
    return draw(source, input, PKE_INPUT_BYTES);
}

/* Top: returns four bits that say roughly where x lies mod q, or x + k if the mask is set. For a
 * positive x the sum would wrap, so k - q is added instead, which is ~k. */
static inline uint32_t top(int32_t x, uint32_t mask, uint32_t tau1) {
    const uint32_t step = PRIME_K ^ mask_if_negative((uint32_t)-x);
    const uint32_t centred = (uint32_t)x + (step & mask);
    return (tau1 * centred + PRIME_TAU1 * PRIME_TAU0 + (1 << 14)) >> 15;
}

static OWN_FRAME void encode_tops(uint8_t *tops, const poly *shared, const uint8_t *input) {
    const uint32_t tau1 = opaque(PRIME_TAU1); /* one multiplication, rather than shifts and sums */
    const int16_t *x = shared->c;

    for (size_t byte = 0; byte < PKE_INPUT_BYTES; byte++) {
        const uint32_t bits = input[byte];
#pragma GCC unroll 4
        for (unsigned i = 0; i < 8; i += 2, x += 2) {
            const uint32_t low = top(x[0], mask_if_bit(bits, i), tau1);
            const uint32_t high = top(x[1], mask_if_bit(bits, i + 1), tau1);
            *tops++ = (uint8_t)(low | high << 4);
        }
    }
}

OWN_FRAME void pke_encrypt(uint8_t *ct, const uint8_t *input, const uint8_t *pk) {
    poly products[2];
    small b;

    expand_input(&b, input);
    expand_seed(&products[0], pk);
    decode_rounded(&products[1], pk + PRIME_SEED_BYTES);
    mul_small_twice(products, &b);
    encode_rounded(ct, &products[0]);
    encode_tops(ct + PRIME_ROUNDED_BYTES, &products[1], input);
}

/* 1 / q, as a fraction of 2^32. */
#define ONE_OVER_Q (UINT32_MAX / PRIME_Q)

/* Returns all ones if the place that `four_bits` give lies about k away from x: if their distance d
 * is negative mod q, so that the fraction of d / q exceeds a half. A bias of 1 / 4q outweighs the
 * error in that fraction, which is below |d| / 2^32. */
static inline uint32_t mask_if_far(uint32_t four_bits, int32_t x) {
    const uint32_t bias = (uint32_t)(4 * PRIME_W + 1 - PRIME_TAU2) * ONE_OVER_Q + ONE_OVER_Q / 4;
    const uint32_t place = opaque(four_bits * (PRIME_TAU3 * ONE_OVER_Q) + bias);
    return mask_if_negative(place - (uint32_t)x * ONE_OVER_Q);
}

static OWN_FRAME void decode_tops(uint8_t *input, const poly *shared, const uint8_t *tops) {
    const int16_t *x = shared->c;

    for (size_t byte = 0; byte < PKE_INPUT_BYTES; byte++) {
        uint32_t bits = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < 8; i += 2, x += 2, tops++) {
            bits |= mask_if_far(*tops & 15U, x[0]) & 1U << i;
            bits |= mask_if_far(*tops >> 4, x[1]) & 2U << i;
        }
        input[byte] = (uint8_t)bits;
    }
}

OWN_FRAME void pke_decrypt(uint8_t *input, const uint8_t *ct, const uint8_t *sk) {
    poly shared;
    small a;

    decode_rounded(&shared, ct);
    decode_small(&a, sk);
    mul_small(&shared, &a);
    decode_tops(input, &shared, ct + PRIME_ROUNDED_BYTES);
}

#endif
