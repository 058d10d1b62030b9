/* SPDX-License-Identifier: MIT */
/* The public functions of a KEM. Each runs its work in a frame of its own, and then wipes that.
 *
 * A family's kem.c ends by including this. It has defined generate, encapsulate and decapsulate,
 * which return 0 or -1. */
#ifndef NTRU_M4_KEM_ENTRY_H
#define NTRU_M4_KEM_ENTRY_H

#include "blank_key.h"
#include "common/base/wipe.h"
#include "ntru_m4.h"
#include "randomness.h"

static int keypair(uint8_t *pk, uint8_t *sk, randomness *source) {
    const int failed = generate(pk, sk, source);
    WIPE_AFTER(generate, KEYPAIR);
    if (failed) {
        zero_bytes(pk, KEM_PUBLIC_BYTES);
        zero_bytes(sk, KEM_SECRET_BYTES);
    }
    return failed;
}

int PUBLIC(keypair)(uint8_t *pk, uint8_t *sk) {
    return keypair(pk, sk, &(randomness){.generator = randombytes});
}

int PUBLIC(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return keypair(pk, sk, &(randomness){.coins = coins});
}

static int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    const int failed = is_blank(pk, KEM_PUBLIC_BYTES) ? -1 : encapsulate(ct, ss, pk, source);
    WIPE_AFTER(encapsulate, ENC);
    if (failed) {
        zero_bytes(ct, KEM_CIPHERTEXT_BYTES);
        zero_bytes(ss, KEM_SHARED_BYTES);
    }
    return failed;
}

int PUBLIC(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return enc(ct, ss, pk, &(randomness){.generator = randombytes});
}

int PUBLIC(enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return enc(ct, ss, pk, &(randomness){.coins = coins});
}

int PUBLIC(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const int rejected = decapsulate(ss, ct, sk);
    WIPE_AFTER(decapsulate, DEC);
    return rejected;
}

#endif
