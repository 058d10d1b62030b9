/* The CCA-secure KEM. */
#include "common/hash/sha3_256.h"
#include "pke.h"

#define SEED ((size_t)SABER_SEED_BYTES)

/* Where the fields of a secret key begin, after the PKE's own. */
#define PUBLIC_KEY_AT ((size_t)PKE_SECRET_BYTES)
#define KEY_HASH_AT (PUBLIC_KEY_AT + PKE_PUBLIC_BYTES)
#define REJECTION_KEY_AT (KEY_HASH_AT + SEED)

static void hash(uint8_t *out, const uint8_t *in, size_t len) {
    ntru_m4_sha3_256(&IMPL_KECCAK, out, in, len);
}

static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    if (pke_generate(pk, sk, source) || draw(source, sk + REJECTION_KEY_AT, SEED)) {
        return -1;
    }
    copy_bytes(sk + PUBLIC_KEY_AT, pk, PKE_PUBLIC_BYTES);
    hash(sk + KEY_HASH_AT, pk, PKE_PUBLIC_BYTES);
    return 0;
}

/* Three strings in a row, so that each hash finds its two together. They hold, in turn:
 *
 *     message    hash of pk    -
 *     message    seed          key
 *     key        hash of ct    -        */
typedef union {
    uint8_t bytes[3 * SEED];
    pke_input input;
} strings;

#define FIRST(of) ((of)->bytes)
#define SECOND(of) ((of)->bytes + SEED)
#define THIRD(of) ((of)->bytes + 2 * SEED)

/* From the first line to the second. */
static OWN_FRAME void derive(strings *held) {
    uint8_t key_and_seed[2 * SEED];

    ntru_m4_sha3_512(&IMPL_KECCAK, key_and_seed, FIRST(held), 2 * SEED);
    copy_bytes(THIRD(held), key_and_seed, SEED);
    copy_bytes(SECOND(held), key_and_seed + SEED, SEED);
}

/* From the second line to the third, and on to the shared secret. */
static void conclude(uint8_t *ss, strings *held, const uint8_t *ct) {
    copy_bytes(FIRST(held), THIRD(held), SEED);
    hash(SECOND(held), ct, KEM_CIPHERTEXT_BYTES);
    hash(ss, FIRST(held), 2 * SEED);
}

static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    strings held;

    if (draw(source, SECOND(&held), SEED)) {
        return -1;
    }
    hash(FIRST(&held), SECOND(&held), SEED);
    hash(SECOND(&held), pk, PKE_PUBLIC_BYTES);
    derive(&held);
    pke_encrypt(ct, NULL, &held.input, pk);
    conclude(ss, &held, ct);
    return 0;
}

static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    strings held;

    pke_decrypt(FIRST(&held), ct, sk);
    copy_bytes(SECOND(&held), sk + KEY_HASH_AT, SEED);
    derive(&held);
    const uint32_t reject = pke_encrypt(NULL, ct, &held.input, sk + PUBLIC_KEY_AT);
    copy_if(reject, THIRD(&held), sk + REJECTION_KEY_AT, SEED);
    conclude(ss, &held, ct);
    return 0;
}

#include "common/kem/entry.h"
