/* SPDX-License-Identifier: MIT */
/* Saber.KEM, of "SABER: Mod-LWR based KEM" (round 3 of NIST's process), over Saber.PKE, which is in
 * pke.c. Each function names its algorithm there. The strings within a hash are in the order of the
 * designers' code, which the known answers follow. */
#include "common/hash/sha3_256.h"
#include "common/hash/sponge.h"
#include "pke.h"

#define SEED ((size_t)SABER_SEED_BYTES)

/* Where the fields of a secret key begin, after the PKE's own. */
#define PUBLIC_KEY_AT ((size_t)PKE_SECRET_BYTES)
#define KEY_HASH_AT (PUBLIC_KEY_AT + PKE_PUBLIC_BYTES)
#define REJECTION_KEY_AT (KEY_HASH_AT + SEED)

static void hash(uint8_t *out, const uint8_t *in, size_t len) {
    ntru_m4_sha3_256(&IMPL_KECCAK, out, in, len);
}

/* Saber.KEM.KeyGen, Algorithm 20. */
static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    if (pke_generate(pk, sk, source) || draw(source, sk + REJECTION_KEY_AT, SEED)) {
        return -1;
    }
    copy_bytes(sk + PUBLIC_KEY_AT, pk, PKE_PUBLIC_BYTES);
    hash(sk + KEY_HASH_AT, pk, PKE_PUBLIC_BYTES);
    return 0;
}

/* Room for three strings, whose members take turns, so that each hash finds its two inputs side by
 * side. The message keeps its place until the last. */
typedef union {
    struct {
        uint8_t message[SEED], coins[SEED];
    } drawn;
    struct {
        uint8_t message[SEED], pk_hash[SEED];
    } opening;
    struct {
        pke_input input;
        uint8_t key[SEED];
    } derived;
    struct {
        uint8_t key[SEED], ct_hash[SEED];
    } closing;
} strings;

/* Hashes the message and the hash of pk into a key and the encryption's seed. */
static OWN_FRAME void derive(strings *held) {
    uint8_t key_and_seed[2 * SEED];

    ntru_m4_sha3_512(&IMPL_KECCAK, key_and_seed, (const uint8_t *)&held->opening,
                     sizeof held->opening);
    copy_bytes(held->derived.key, key_and_seed, SEED);
    copy_bytes(held->derived.input.seed, key_and_seed + SEED, SEED);
}

/* Hashes the derived key and the hash of ct into the shared secret. */
static void conclude(uint8_t *ss, strings *held, const uint8_t *ct) {
    copy_bytes(held->closing.key, held->derived.key, SEED);
    hash(held->closing.ct_hash, ct, KEM_CIPHERTEXT_BYTES);
    hash(ss, (const uint8_t *)&held->closing, sizeof held->closing);
}

/* Saber.KEM.Encaps, Algorithm 21. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    strings held;

    if (draw(source, held.drawn.coins, SEED)) {
        return -1;
    }
    hash(held.drawn.message, held.drawn.coins, SEED);
    hash(held.opening.pk_hash, pk, PKE_PUBLIC_BYTES);
    derive(&held);
    pke_encrypt(ct, NULL, &held.derived.input, pk);
    conclude(ss, &held, ct);
    return 0;
}

/* Saber.KEM.Decaps, Algorithm 22. */
static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    strings held;

    pke_decrypt(held.opening.message, ct, sk);
    copy_bytes(held.opening.pk_hash, sk + KEY_HASH_AT, SEED);
    derive(&held);
    const uint32_t reject = pke_encrypt(NULL, ct, &held.derived.input, sk + PUBLIC_KEY_AT);
    copy_if(reject, held.derived.key, sk + REJECTION_KEY_AT, SEED);
    conclude(ss, &held, ct);
    return 0;
}

#include "common/kem/entry.h"
