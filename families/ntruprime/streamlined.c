/* SPDX-License-Identifier: MIT */
/* Streamlined NTRU Prime Core, with its encodings: the public key is h = g / (3 f), and a short r
 * becomes Round(h r). */
#include "pke.h"

#if !PRIME_LPR
#include "common/hash/sha512.h"
#include "encode.h"
#include "ring.h"
#include "sample.h"

/* A string of coins holds one candidate for g. The later ones are a SHA-512 chain, which starts
 * from the number of the attempt and those coins. */
static void stretch(sample *random, const uint8_t *coins, uint32_t attempt) {
    const uint8_t number[4] = {(uint8_t)attempt, (uint8_t)(attempt >> 8), (uint8_t)(attempt >> 16),
                               (uint8_t)(attempt >> 24)};

    ntru_m4_sha512(IMPL_SHA512, random->bytes, number, sizeof number, coins, PRIME_SAMPLE_BYTES);
    for (uint8_t *link = random->bytes + 64; link < random->bytes + PRIME_SAMPLE_BYTES;
         link += 64) {
        ntru_m4_sha512(IMPL_SHA512, link, number, 0, link - 64, 64);
    }
}

static OWN_FRAME int draw_candidate(small *g, randomness *source, uint32_t attempt) {
    sample random;

    if (attempt > 0 && !source->generator) {
        stretch(&random, source->coins - PRIME_SAMPLE_BYTES, attempt);
    } else if (draw(source, random.bytes, PRIME_SAMPLE_BYTES)) {
        return -1;
    }
    read_words(&random);
    small_from_words(g, &random);
    return 0;
}

/* Draws g until it has an inverse mod 3. A discarded candidate says nothing of the key. */
static int draw_invertible(small *g, small *inverse, randomness *source) {
    uint32_t discarded = 1;

    for (uint32_t attempt = 0; discarded; attempt++) {
        if (draw_candidate(g, source, attempt)) {
            return -1;
        }
        discarded = invert_mod3(inverse, g);
        ntru_m4_declassify(&discarded, sizeof discarded);
    }
    return 0;
}

static OWN_FRAME void write_public_key(uint8_t *pk, const small *f, const small *g) {
    poly h;

    invert_triple(&h, f);
    mul_small(&h, g);
    encode_full(pk, &h);
}

/* KeyGen. */
OWN_FRAME int pke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    small g;
    union {
        small g_inverse, f; /* they take turns */
    } slot;

    if (draw_invertible(&g, &slot.g_inverse, source)) {
        return -1;
    }
    encode_small(sk + PRIME_SMALL_BYTES, &slot.g_inverse);
    if (draw_short(&slot.f, source)) {
        return -1;
    }
    encode_small(sk, &slot.f);
    write_public_key(pk, &slot.f, &g);
    return 0;
}

OWN_FRAME int pke_draw(uint8_t *input, randomness *source) {
    small r;

    if (draw_short(&r, source)) {
        return -1;
    }
    encode_small(input, &r);
    return 0;
}

/* Encrypt. */
OWN_FRAME void pke_encrypt(uint8_t *ct, const uint8_t *input, const uint8_t *pk) {
    poly c;
    small r;

    decode_full(&c, pk);
    decode_small(&r, input);
    mul_small(&c, &r);
    encode_rounded(ct, &c);
}

/* Decrypt. The members of each slot take turns.
 * 3 f c = g r + 3 f (c - h r) is too small to wrap mod q, so mod 3 it is g r. */
OWN_FRAME void pke_decrypt(uint8_t *input, const uint8_t *ct, const uint8_t *sk) {
    union {
        poly c;
        small g_inverse;
    } first;
    union {
        small f, r; /* r holds g r until it is multiplied by 1 / g */
    } second;

    decode_rounded(&first.c, ct);
    decode_small(&second.f, sk);
    mul_small(&first.c, &second.f);
    triple_mod3(&second.r, &first.c);
    decode_small(&first.g_inverse, sk + PRIME_SMALL_BYTES);
    mul_mod3(&second.r, &first.g_inverse);
    force_short(&second.r);
    encode_small(input, &second.r);
}

#endif
