/* SPDX-License-Identifier: MIT */
/* LAC.CCA, the KEM of the LAC submission, over LAC.CPA, which is in pke.c. Every byte follows the
 * designers' reference code for version v3a (2020), but for the rejection key: docs/sets.md has the
 * differences. */
#include "common/kem/randomness.h"
#include "expand.h"
#include "pke.h"

#define PUBLIC_KEY_AT ((size_t)LAC_POSITION_BYTES)

/* LAC.CCA's key generation. The secret key is that of LAC.CPA, and then the public key. */
static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    uint8_t seed[LAC_SEED_BYTES];

    if (draw(source, seed, sizeof seed)) {
        return -1;
    }
    pke_generate(pk, sk, seed);
    copy_bytes(sk + PUBLIC_KEY_AT, pk, KEM_PUBLIC_BYTES);
    return 0;
}

/* Encrypts the message under a seed made from it, and gives the key that it stands for. */
static void seal(uint8_t *ct, uint8_t key[LAC_HASH_BYTES], const uint8_t *message,
                 const uint8_t *pk) {
    uint8_t *const seed = key; /* the key's buffer holds the seed until the key is made */

    hash(seed, message, LAC_MESSAGE_BYTES, pk, LAC_SEED_BYTES);
    pke_encrypt(ct, message, pk, seed);
    hash(key, message, LAC_MESSAGE_BYTES, NULL, 0);
}

/* LAC.CCA's encapsulation. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    uint8_t message[LAC_MESSAGE_BYTES], key[LAC_HASH_BYTES];

    if (draw(source, message, sizeof message)) {
        return -1;
    }
    seal(ct, key, message, pk);
    copy_bytes(ss, key, KEM_SHARED_BYTES);
    return 0;
}

/* Gives the message's key, and returns all ones unless sealing it again gives the same bytes. */
static OWN_FRAME uint32_t verify(uint8_t *key, const uint8_t *message, const uint8_t *ct,
                                 const uint8_t *pk) {
    uint8_t expected[KEM_CIPHERTEXT_BYTES];

    seal(expected, key, message, pk);
    return mask_if_different(expected, ct, KEM_CIPHERTEXT_BYTES);
}

/* LAC.CCA's decapsulation. A rejected ciphertext gives H(H(positions) || ct), as in round 2. */
static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t message[LAC_MESSAGE_BYTES], key[LAC_HASH_BYTES], rejection_key[LAC_HASH_BYTES];

    pke_decrypt(message, ct, sk);
    const uint32_t reject = verify(key, message, ct, sk + PUBLIC_KEY_AT);
    hash(rejection_key, NULL, 0, sk, LAC_POSITION_BYTES);
    hash(rejection_key, rejection_key, KEM_SHARED_BYTES, ct, KEM_CIPHERTEXT_BYTES);
    copy_if(reject, key, rejection_key, KEM_SHARED_BYTES);
    copy_bytes(ss, key, KEM_SHARED_BYTES);
    return 0;
}

#include "common/kem/entry.h"
