/* SPDX-License-Identifier: MIT */
/* The end of entry.h: keypair and enc on the caller's generator, and on a seed. */
#ifndef NTRU_M4_OTHER_SOURCES_H
#define NTRU_M4_OTHER_SOURCES_H

#include "common/hash/shake256.h"

/* A source without a generator would take the context for coins, so a null `rng` is refused. */
int PUBLIC(keypair_rng)(uint8_t *pk, uint8_t *sk, ntru_m4_rng *rng, void *context) {
    return rng ? keypair(pk, sk, &(randomness){.generator = rng, .context = context})
               : end_keypair(-1, pk, sk);
}

int PUBLIC(enc_rng)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, ntru_m4_rng *rng, void *context) {
    return rng ? enc(ct, ss, pk, &(randomness){.generator = rng, .context = context})
               : end_enc(-1, ct, ss);
}

/* Devices store seeds, so what follows from one may never change. docs/library.md specifies it. */
#define KEYPAIR_LABEL "\001" STRING(SCHEME)
#define ENC_LABEL "\002" STRING(SCHEME)
#define LABEL_BYTES (sizeof KEYPAIR_LABEL - 1)

static OWN_FRAME void open_seed(ntru_m4_shake256 *shake, const uint8_t *seed, const char *label) {
    uint8_t input[NTRU_M4_SEEDBYTES + LABEL_BYTES];

    copy_bytes(input, seed, NTRU_M4_SEEDBYTES);
    copy_bytes(input + NTRU_M4_SEEDBYTES, (const uint8_t *)label, LABEL_BYTES);
    ntru_m4_shake256_start(&IMPL_KECCAK, shake, input, sizeof input);
}

static int read_seed(void *shake, uint8_t *out, size_t len) {
    ntru_m4_shake256_read(&IMPL_KECCAK, shake, out, len);
    return 0;
}

/* These workers hold the stream and name its reader, so the wipe reaches the frames of both. */
static OWN_FRAME int seeded_generate(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    ntru_m4_shake256 shake;

    open_seed(&shake, seed, KEYPAIR_LABEL);
    return generate(pk, sk, &(randomness){.generator = read_seed, .context = &shake});
}

static OWN_FRAME int seeded_encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                        const uint8_t *seed) {
    ntru_m4_shake256 shake;

    open_seed(&shake, seed, ENC_LABEL);
    return encapsulate(ct, ss, pk, &(randomness){.generator = read_seed, .context = &shake});
}

int PUBLIC(keypair_seed)(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    const int failed = seeded_generate(pk, sk, seed);
    WIPE_AFTER(seeded_generate, SEEDED_KEYPAIR);
    return end_keypair(failed, pk, sk);
}

int PUBLIC(enc_seed)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *seed) {
    const int failed = is_blank(pk, KEM_PUBLIC_BYTES) ? -1 : seeded_encapsulate(ct, ss, pk, seed);
    WIPE_AFTER(seeded_encapsulate, SEEDED_ENC);
    return end_enc(failed, ct, ss);
}

#endif
