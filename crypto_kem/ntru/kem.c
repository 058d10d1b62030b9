/* The CCA-secure KEM. Each public function runs its work in a frame of its own, then wipes it. */
#include "dpke.h"
#include "encode.h"
#include "ntru_m4.h"
#include "sample.h"
#include "sha3_256.h"
#include "wipe.h"

#define REJECTION_KEY_BYTES (KEM_SECRET_BYTES - NTRU_DPKE_SECRET_BYTES)

static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    return dpke_generate(pk, sk, source) ||
           draw(source, sk + NTRU_DPKE_SECRET_BYTES, REJECTION_KEY_BYTES);
}

static int keypair(uint8_t *pk, uint8_t *sk, randomness *source) {
    const int failed = generate(pk, sk, source);
    wipe_stack(dpke_generate_stack());
    if (failed) {
        zero_bytes(pk, KEM_PUBLIC_BYTES);
        zero_bytes(sk, KEM_SECRET_BYTES);
    }
    return -failed;
}

int PUBLIC(keypair)(uint8_t *pk, uint8_t *sk) {
    return keypair(pk, sk, &(randomness){.generator = randombytes});
}

int PUBLIC(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return keypair(pk, sk, &(randomness){.coins = coins});
}

#if IMPL_KEEPS_MESSAGE_PACKED
#define MESSAGE_STACK NTRU_MESSAGE_BYTES

static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    if (dpke_draw(rm, source)) {
        return -1;
    }
    ntru_m4_sha3_256(&IMPL_KECCAK, ss, rm, sizeof rm);
    dpke_encrypt(ct, rm, pk);
    return 0;
}
#else /* the same with more stack, and nothing to unpack again */
#define MESSAGE_STACK sizeof(digits)

static OWN_FRAME void hash_message(uint8_t *ss, const digits *r, const digits *m) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    pack3(rm, r);
    pack3(rm + NTRU_PACK3_BYTES, m);
    ntru_m4_sha3_256(&IMPL_KECCAK, ss, rm, sizeof rm);
}

static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    poly c;
    digits m, *r = &c.half[1];

    if (sample_pair(r, &m, source)) {
        return -1;
    }
    hash_message(ss, r, &m);
    dpke_encrypt_unpacked(ct, &c, &m, pk);
    return 0;
}
#endif

static int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    const int failed = encapsulate(ct, ss, pk, source);
    wipe_stack(MESSAGE_STACK + larger(dpke_draw_stack(), dpke_encrypt_stack()));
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

static OWN_FRAME void decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    const uint32_t reject = dpke_decrypt(rm, ct, sk);
    const ntru_m4_sha3_choice choice = {.accepted = rm,
                                        .accepted_len = sizeof rm,
                                        .key = sk + NTRU_DPKE_SECRET_BYTES,
                                        .tail = ct,
                                        .tail_len = KEM_CIPHERTEXT_BYTES};
    ntru_m4_sha3_256_either(&IMPL_KECCAK, ss, &choice, reject);
}

int PUBLIC(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    decapsulate(ss, ct, sk);
    wipe_stack(NTRU_MESSAGE_BYTES + dpke_decrypt_stack());
    return 0;
}
