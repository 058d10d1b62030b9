/* SPDX-License-Identifier: MIT */
/* The KEM of "NTRU Prime: round 3" (Bernstein and others, 2020), which is the same for both of its
 * schemes. Each function names the routine of the submission that it computes, as its reference
 * code calls it. The encryption under it is Streamlined NTRU Prime Core, in streamlined.c, or NTRU
 * LPRime's, in lprime.c. */
#include "common/base/bytes.h"
#include "hash.h"
#include "pke.h"

/* Where the fields of a secret key begin, after the PKE's own. */
#define PUBLIC_KEY_AT ((size_t)PKE_SECRET_BYTES)
#define REJECTION_KEY_AT (PUBLIC_KEY_AT + PKE_PUBLIC_BYTES)
#define KEY_HASH_AT (REJECTION_KEY_AT + PKE_INPUT_BYTES)

/* The KEM's KeyGen. The secret key also holds the public key, rho, and the public key's hash. */
static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    if (pke_generate(pk, sk, source) || draw(source, sk + REJECTION_KEY_AT, PKE_INPUT_BYTES)) {
        return -1;
    }
    copy_bytes(sk + PUBLIC_KEY_AT, pk, PKE_PUBLIC_BYTES);
    hash(sk + KEY_HASH_AT, HASH_PUBLIC_KEY, NULL, pk, PKE_PUBLIC_BYTES);
    return 0;
}

/* Gives the 32 bytes that stand for an input in the other hashes. LPRime's input is that short. */
static void condense(uint8_t *key, const uint8_t *input) {
    if (PRIME_LPR) {
        copy_bytes(key, input, PRIME_HASH_BYTES);
    } else {
        hash(key, HASH_INPUT, NULL, input, PKE_INPUT_BYTES);
    }
}

/* Hide: encrypts the input, and appends HashConfirm of it. Also gives the input condensed. */
static void hide(uint8_t *ct, uint8_t *key, const uint8_t *input, const uint8_t *pk,
                 const uint8_t *pk_hash) {
    pke_encrypt(ct, input, pk);
    condense(key, input);
    hash(ct + PKE_CIPHERTEXT_BYTES, HASH_CONFIRMATION, key, pk_hash, PRIME_HASH_BYTES);
}

/* Encap. The last hash is HashSession. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    uint8_t input[PKE_INPUT_BYTES], key[PRIME_HASH_BYTES], pk_hash[PRIME_HASH_BYTES];

    if (pke_draw(input, source)) {
        return -1;
    }
    hash(pk_hash, HASH_PUBLIC_KEY, NULL, pk, PKE_PUBLIC_BYTES);
    hide(ct, key, input, pk, pk_hash);
    hash(ss, HASH_ACCEPTED, key, ct, KEM_CIPHERTEXT_BYTES);
    return 0;
}

/* Gives the input condensed, and returns all ones unless hiding it again gives the same bytes. */
static OWN_FRAME uint32_t verify(uint8_t *key, const uint8_t *input, const uint8_t *ct,
                                 const uint8_t *sk) {
    uint8_t expected[KEM_CIPHERTEXT_BYTES];

    hide(expected, key, input, sk + PUBLIC_KEY_AT, sk + KEY_HASH_AT);
    return mask_if_different(expected, ct, KEM_CIPHERTEXT_BYTES);
}

/* Decap. On rejection, rho replaces the input, and the mask turns HASH_ACCEPTED into HASH_REJECTED,
 * which is 0. */
static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t input[PKE_INPUT_BYTES], key[PRIME_HASH_BYTES], rejection_key[PRIME_HASH_BYTES];

    pke_decrypt(input, ct, sk);
    const uint32_t reject = verify(key, input, ct, sk);
    condense(rejection_key, sk + REJECTION_KEY_AT);
    copy_if(reject, key, rejection_key, sizeof key);
    hash(ss, HASH_ACCEPTED & ~reject, key, ct, KEM_CIPHERTEXT_BYTES);
    return 0;
}

#include "common/kem/entry.h"
