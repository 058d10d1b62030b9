/* SPDX-License-Identifier: MIT */
/* NTRUEncrypt with the flaw that a macro names, by way of the linker's --wrap. */
#include <string.h>

#include "ntru_m4.h"

int randombytes(uint8_t *out, size_t len);

enum {
    NONE,
    OTHER_KEY,
    LOSES_EMPTY_MESSAGE,
    FINDS_PREFIX,
    CUTS_LENGTH,
    IGNORES_TAG,
    TAKES_BLANK_KEY,
    TELLS_LENGTH_APART,
    IGNORES_SPARE_BITS,
    LEAVES_PLAINTEXT,
    IGNORES_RNG_FAILURE,
    LEAVES_HALF_A_KEY,
    OVERRUNS,
    CHANGES_INPUT
};

#ifndef FLAW
#define FLAW NONE
#endif

__typeof__(ntru_m4_ees_find_set) __real_ntru_m4_ees_find_set;
__typeof__(ntru_m4_ees_keypair) __real_ntru_m4_ees_keypair;
__typeof__(ntru_m4_ees_encrypt) __real_ntru_m4_ees_encrypt;
__typeof__(ntru_m4_ees_decrypt) __real_ntru_m4_ees_decrypt;

static const int flaw = FLAW;

const ntru_m4_ees_set *__wrap_ntru_m4_ees_find_set(const char *name) {
    if (flaw == FINDS_PREFIX && strncmp(name, ees443ep1_set.name, strlen(name)) == 0)
        return &ees443ep1_set;
    return __real_ntru_m4_ees_find_set(name);
}

int __wrap_ntru_m4_ees_keypair(const ntru_m4_ees_set *set, uint8_t *pk, uint8_t *sk) {
    if (flaw == OTHER_KEY && randombytes(pk, 1) != 0)
        return NTRU_M4_EES_NO_RANDOMNESS;
    const int error = __real_ntru_m4_ees_keypair(set, pk, sk);
    if (flaw == LEAVES_HALF_A_KEY && error)
        sk[set->secret_key_bytes - 1] = 1;
    if (flaw == OVERRUNS)
        pk[set->public_key_bytes] = 0;
    return error;
}

int __wrap_ntru_m4_ees_encrypt(const ntru_m4_ees_set *set, uint8_t *ct, const uint8_t *message,
                               size_t len, const uint8_t *pk, size_t pk_len) {
    uint8_t key[EES743EP1_SECRETKEYBYTES + 1];
    memcpy(key, pk, pk_len);
    if (flaw == IGNORES_TAG)
        key[0] = 1;
    if (flaw == TAKES_BLANK_KEY)
        key[set->public_key_bytes / 2] ^= key[5] == 0 && key[6] == 0;
    if (flaw == CUTS_LENGTH)
        len = (uint8_t)len;
    const int error = __real_ntru_m4_ees_encrypt(set, ct, message, len, key, pk_len);
    return flaw == IGNORES_RNG_FAILURE && error == NTRU_M4_EES_NO_RANDOMNESS ? 0 : error;
}

int __wrap_ntru_m4_ees_decrypt(const ntru_m4_ees_set *set, uint8_t *message, size_t *len,
                               const uint8_t *ct, size_t ct_len, const uint8_t *sk, size_t sk_len) {
    uint8_t copy[EES743EP1_CIPHERTEXTBYTES + 1];
    memcpy(copy, ct, ct_len);
    if (flaw == IGNORES_SPARE_BITS)
        copy[set->ciphertext_bytes - 1] &= 0xFE;
    const int error = __real_ntru_m4_ees_decrypt(set, message, len, copy, ct_len, sk, sk_len);
    if (flaw == LOSES_EMPTY_MESSAGE && *len == 0)
        *len = 1;
    if (flaw == LEAVES_PLAINTEXT && error == NTRU_M4_EES_BAD_CIPHERTEXT)
        message[0] = 1;
    if (flaw == CHANGES_INPUT)
        *(uint8_t *)ct ^= 1;
    if (flaw == TELLS_LENGTH_APART && ct_len != set->ciphertext_bytes)
        return NTRU_M4_EES_TOO_LONG;
    return error;
}
