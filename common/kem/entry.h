/* SPDX-License-Identifier: MIT */
/* The public functions of a KEM. Each runs its work in a frame of its own, and then wipes that.
 *
 * A family's kem.c ends by including this. It has defined generate, encapsulate and decapsulate,
 * which return 0 or -1. */
#ifndef NTRU_M4_KEM_ENTRY_H
#define NTRU_M4_KEM_ENTRY_H

#include "blank_key.h"
#include "common/base/random_hook.h"
#include "common/base/wipe.h"
#include "ntru_m4.h"
#include "randomness.h"

static int read_hook(void *context, uint8_t *out, size_t len) {
    (void)context;
    return call_random_hook(out, len);
}

static inline __attribute__((always_inline)) int end_keypair(int failed, uint8_t *pk, uint8_t *sk) {
    if (failed) {
        zero_bytes(pk, KEM_PUBLIC_BYTES);
        zero_bytes(sk, KEM_SECRET_BYTES);
    }
    return failed;
}

static int keypair(uint8_t *pk, uint8_t *sk, randomness *source) {
    const int failed = generate(pk, sk, source);
    WIPE_AFTER(generate, KEYPAIR);
    return end_keypair(failed, pk, sk);
}

int PUBLIC(keypair)(uint8_t *pk, uint8_t *sk) {
    return keypair(pk, sk, &(randomness){.generator = read_hook});
}

int PUBLIC(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return keypair(pk, sk, &(randomness){.coins = coins});
}

static inline __attribute__((always_inline)) int end_enc(int failed, uint8_t *ct, uint8_t *ss) {
    if (failed) {
        zero_bytes(ct, KEM_CIPHERTEXT_BYTES);
        zero_bytes(ss, KEM_SHARED_BYTES);
    }
    return failed;
}

static int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    const int failed = is_blank(pk, KEM_PUBLIC_BYTES) ? -1 : encapsulate(ct, ss, pk, source);
    WIPE_AFTER(encapsulate, ENC);
    return end_enc(failed, ct, ss);
}

int PUBLIC(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return enc(ct, ss, pk, &(randomness){.generator = read_hook});
}

int PUBLIC(enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return enc(ct, ss, pk, &(randomness){.coins = coins});
}

int PUBLIC(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const int rejected = decapsulate(ss, ct, sk);
    WIPE_AFTER(decapsulate, DEC);
    return rejected;
}

#include "other_sources.h"

#endif
