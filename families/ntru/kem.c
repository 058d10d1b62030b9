/* The CCA-secure KEM. */
#include "common/hash/sha3_256.h"
#include "dpke.h"
#include "encode.h"
#include "sample.h"

#define REJECTION_KEY_BYTES (KEM_SECRET_BYTES - NTRU_DPKE_SECRET_BYTES)

static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    return -(dpke_generate(pk, sk, source) ||
             draw(source, sk + NTRU_DPKE_SECRET_BYTES, REJECTION_KEY_BYTES));
}

#if IMPL_KEEPS_MESSAGE_PACKED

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

static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    const uint32_t reject = dpke_decrypt(rm, ct, sk);
    const ntru_m4_sha3_choice choice = {.accepted = rm,
                                        .accepted_len = sizeof rm,
                                        .key = sk + NTRU_DPKE_SECRET_BYTES,
                                        .tail = ct,
                                        .tail_len = KEM_CIPHERTEXT_BYTES};
    ntru_m4_sha3_256_either(&IMPL_KECCAK, ss, &choice, reject);
    return 0;
}

#include "common/kem/entry.h"
