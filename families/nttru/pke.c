/* SPDX-License-Identifier: MIT */
/* NTRU encryption with f = 1 + 3 f' and h = 3 g' / f. Keys and ciphertexts travel transformed. */
#include "pke.h"

#include "common/hash/aes256_ctr.h"
#include "encode.h"
#include "ring.h"
#include "sample.h"

#define SAMPLE_BLOCKS (NTTRU_SAMPLE_WORDS / 4)

/* A seed's AES-256 key stream gives one polynomial after another. */
static OWN_FRAME void short_from_stream(poly *r, const uint8_t *seed, size_t index) {
    static const uint8_t counters[2][16] = {{0}, {[15] = SAMPLE_BLOCKS}};
    uint32_t words[NTTRU_SAMPLE_WORDS];

    IMPL_AES(words, SAMPLE_BLOCKS, seed, counters[index]);
    sample_short(r, words);
}

void short_from_seed(poly *r, const uint8_t *seed) {
    short_from_stream(r, seed, 0);
}

OWN_FRAME uint32_t pke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    union {
        poly f, g; /* they take turns */
    } secret;
    poly inverse, h;

    short_from_stream(&secret.f, seed, 0);
    triple(&secret.f);
    secret.f.c[0]++;
    ntt(&secret.f);
    pack_q(sk, &secret.f);
    const uint32_t singular = invert_transformed(&inverse, &secret.f);

    short_from_stream(&secret.g, seed, 1);
    triple(&secret.g);
    ntt(&secret.g);
    mul_transformed(&h, &secret.g, &inverse);
    pack_q(pk, &h);
    return singular;
}

OWN_FRAME void pke_encrypt(uint8_t *ct, poly *m, const uint8_t *pk, const uint8_t *seed) {
    poly h, r, c;

    short_from_seed(&r, seed);
    ntt(&r);
    ntt(m);
    unpack_q(&h, pk);
    mul_transformed(&c, &h, &r);
    add_transformed(&c, m);
    pack_q(ct, &c);
}

/* f c = 3 (g' r + f' m) + m is too small to wrap mod q, so mod 3 it is m. */
OWN_FRAME void pke_decrypt(poly *m, const uint8_t *ct, const uint8_t *sk) {
    poly c, f;

    unpack_q(&c, ct);
    unpack_q(&f, sk);
    mul_transformed(m, &c, &f);
    inverse_ntt(m);
    centre_mod3(m);
}
