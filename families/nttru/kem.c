/* SPDX-License-Identifier: MIT */
/* The KEM of Lyubashevsky and Seiler, "NTTRU: Truly Fast NTRU Using NTT" (TCHES 2019), over the
 * paper's NTRU encryption, which is in pke.c. It rejects explicitly. The bytes
 * follow the authors' reference code, but for the secret of a rejected ciphertext. */
#include "common/base/bytes.h"
#include "common/hash/sha512.h"
#include "common/kem/randomness.h"
#include "encode.h"
#include "pke.h"

#define PUBLIC_KEY_AT ((size_t)NTTRU_Q_BYTES) /* in a secret key, after f */
#define DIGEST_BYTES 64

/* Key generation tries seeds until f has an inverse. A discarded one says nothing of the key. A
 * string of coins holds only the first seed: each later one is the start of SHA-512 of the one
 * before. */
static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    uint8_t seed[DIGEST_BYTES];
    uint32_t discarded = 0;

    do {
        if (discarded && !source->generator) {
            ntru_m4_sha512(IMPL_SHA512, seed, NULL, 0, seed, NTTRU_SEED_BYTES);
        } else if (draw(source, seed, NTTRU_SEED_BYTES)) {
            return -1;
        }
        discarded = pke_generate(pk, sk, seed);
        ntru_m4_declassify(&discarded, sizeof discarded);
    } while (discarded);
    copy_bytes(sk + PUBLIC_KEY_AT, pk, KEM_PUBLIC_BYTES);
    return 0;
}

/* Encrypts m and gives its key. The first half of m's hash is the key, and the second half is the
 * seed of the encryption. m is destroyed. */
static OWN_FRAME void seal(uint8_t *ct, uint8_t *key, poly *m, const uint8_t *pk) {
    uint8_t bytes[NTTRU_TERNARY_BYTES]; /* m packed, and then its hash */

    pack_3(bytes, m);
    ntru_m4_sha512(IMPL_SHA512, bytes, NULL, 0, bytes, sizeof bytes);
    pke_encrypt(ct, m, pk, bytes + KEM_SHARED_BYTES);
    copy_bytes(key, bytes, KEM_SHARED_BYTES);
}

/* Encapsulation draws a message, and seals it. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    uint8_t seed[NTTRU_SEED_BYTES];
    poly m;

    if (draw(source, seed, sizeof seed)) {
        return -1;
    }
    short_from_seed(&m, seed);
    seal(ct, ss, &m, pk);
    return 0;
}

/* Decapsulation decrypts, and seals the message again. It compares bytes, not residues, so a
 * ciphertext has one valid form. No bit of a rejected key may get out: it would tell what the
 * ciphertext decrypts to. A caller who ignores the rejection still gets a secret that nobody else
 * knows. */
static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t expected[KEM_CIPHERTEXT_BYTES], key[DIGEST_BYTES];
    poly m;

    pke_decrypt(&m, ct, sk);
    seal(expected, key, &m, sk + PUBLIC_KEY_AT);
    uint32_t rejected = mask_if_different(expected, ct, KEM_CIPHERTEXT_BYTES);
    ntru_m4_declassify(&rejected, sizeof rejected);
    if (rejected) {
        ntru_m4_sha512(IMPL_SHA512, key, sk, KEM_SECRET_BYTES, ct, KEM_CIPHERTEXT_BYTES);
    }
    copy_bytes(ss, key, KEM_SHARED_BYTES);
    return rejected ? -1 : 0;
}

#include "common/kem/entry.h"
