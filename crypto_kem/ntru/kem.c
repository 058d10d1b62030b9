/* The CCA-secure KEM. Each public function runs its work in a frame of its own, then wipes it. */
#include "dpke.h"
#include "encode.h"
#include "ntru_m4.h"
#include "sample.h"
#include "sha3_256.h"
#include "wipe.h"

#define REJECTION_KEY_BYTES (KEM_SECRET_BYTES - NTRU_DPKE_SECRET_BYTES)

int PUBLIC(keypair)(uint8_t *pk, uint8_t *sk) {
    const int failed = dpke_generate(pk, sk, NULL) ||
                       randombytes(sk + NTRU_DPKE_SECRET_BYTES, REJECTION_KEY_BYTES);
    wipe_stack(dpke_generate_stack());
    if (failed) {
        zero_bytes(pk, KEM_PUBLIC_BYTES);
        zero_bytes(sk, KEM_SECRET_BYTES);
    }
    return -failed;
}

static OWN_FRAME void hash_plaintext(uint8_t *ss, plaintext *p) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    pack3(rm, blinding(p));
    pack3(rm + NTRU_PACK3_BYTES, &p->m);
    ntru_m4_sha3_256(&IMPL_KECCAK, ss, rm, sizeof rm);
}

static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    plaintext p;

    if (sample_pair(blinding(&p), &p.m, NULL)) {
        return -1;
    }
    hash_plaintext(ss, &p);
    dpke_encrypt(ct, &p, pk);
    return 0;
}

int PUBLIC(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    const int failed = encapsulate(ct, ss, pk);
    wipe_stack(dpke_encrypt_stack());
    if (failed) {
        zero_bytes(ct, KEM_CIPHERTEXT_BYTES);
        zero_bytes(ss, KEM_SHARED_BYTES);
    }
    return failed;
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
