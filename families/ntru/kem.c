/* SPDX-License-Identifier: MIT */
/* The KEM of "NTRU: Algorithm Specifications and Supporting Documentation" (Chen and others, round
 * 3 of NIST's process). Each function names the routine there that it computes. The DPKE of section
 * 1.11 is in dpke.c, and the sampling of section 1.10 in sample.c.
 * Section numbers are those of the edition of 30 March 2019. */
#include "common/hash/sha3_256.h"
#include "dpke.h"
#include "encode.h"
#include "sample.h"

/* Key_Pair: a key pair of the DPKE, and a random key for rejections. */
static OWN_FRAME int generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    if (dpke_generate(pk, sk, source) ||
        draw(source, sk + NTRU_DPKE_SECRET_BYTES, NTRU_REJECTION_KEY_BYTES)) {
        return -1;
    }
    return 0;
}

#if IMPL_KEEPS_PACKED
#include "families/ntru/small/hash.h"

/* Encapsulate, in the least stack: r and m wait packed, and are unpacked again when needed. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    if (dpke_draw(rm, source)) {
        return -1;
    }
    hash_secret(ss, rm, 0, NULL, NULL);
    dpke_encrypt(ct, rm, pk);
    return 0;
}

#else

static OWN_FRAME void hash_message(uint8_t *ss, const digits *r, const digits *m) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    pack3(rm, r);
    pack3(rm + NTRU_PACK3_BYTES, m);
    ntru_m4_sha3_256(&IMPL_KECCAK, ss, rm, sizeof rm);
}

/* Encapsulate, with more stack and nothing to unpack again. */
static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, randomness *source) {
    poly c;
    digits m, *r = &c.half[1]; /* r borrows the upper half of c, until r h overwrites it */

    if (sample_pair(r, &m, source)) {
        return -1;
    }
    hash_message(ss, r, &m);
    dpke_encrypt_unpacked(ct, &c, &m, pk);
    return 0;
}
#endif

/* Decapsulate. The DPKE tells whether ct is valid, so nothing is encrypted again. */
static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t rm[NTRU_MESSAGE_BYTES];

    const uint32_t reject = dpke_decrypt(rm, ct, sk);
#if IMPL_KEEPS_PACKED
    hash_secret(ss, rm, reject, ct, sk + NTRU_DPKE_SECRET_BYTES);
#else
    const ntru_m4_sha3_choice choice = {.accepted = rm,
                                        .accepted_len = sizeof rm,
                                        .key = sk + NTRU_DPKE_SECRET_BYTES,
                                        .tail = ct,
                                        .tail_len = KEM_CIPHERTEXT_BYTES};
    ntru_m4_sha3_256_either(&IMPL_KECCAK, ss, &choice, reject);
#endif
    return 0;
}

#include "common/kem/entry.h"
