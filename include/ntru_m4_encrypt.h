/* SPDX-License-Identifier: MIT */
/* NTRUEncrypt (EESS #1 v3.1): public-key encryption of short messages, for devices as small as an
 * 8-bit AVR. It is no KEM, and no NIST standard: see docs/ntruencrypt.md. ntru_m4.h includes this.
 *
 * Timing:  No address depends on a secret, except on an AVR, which has no cache. No branch does,
 *          but in the steps that the standard repeats until they succeed. Time shows how many salts
 *          encryption tried (a second, about once in 1000), how many draws key generation needed,
 *          and whether the index or mask generator ran past its fixed number of draws (less than
 *          once in 2^128). Encryption does not hide the length of the message. Decryption does, and
 *          takes the same path whether or not it fails.
 * Buffers: Any alignment. An output overlaps no other argument. Until a call returns, any output
 *          may hold secrets. After an error, all outputs are zero.
 * Stack:   5 to 8 bytes for each coefficient, which are wiped. There is no state. */
#ifndef NTRU_M4_ENCRYPT_H
#define NTRU_M4_ENCRYPT_H

#include <stddef.h>
#include <stdint.h>

#include "ntru_m4_attributes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define EES443EP1_PUBLICKEYBYTES 615
#define EES443EP1_SECRETKEYBYTES 665
#define EES443EP1_CIPHERTEXTBYTES 610
#define EES443EP1_MAXMESSAGEBYTES 49

#define EES587EP1_PUBLICKEYBYTES 813
#define EES587EP1_SECRETKEYBYTES 883
#define EES587EP1_CIPHERTEXTBYTES 808
#define EES587EP1_MAXMESSAGEBYTES 76

/* These are the largest, so buffers of these sizes serve every set. */
#define EES743EP1_PUBLICKEYBYTES 1027
#define EES743EP1_SECRETKEYBYTES 1120
#define EES743EP1_CIPHERTEXTBYTES 1022
#define EES743EP1_MAXMESSAGEBYTES 106

/* A parameter set. All sets run on the same code. */
typedef struct ntru_m4_ees_set {
    char name[10]; /* "ees443ep1" */
    uint16_t public_key_bytes, secret_key_bytes, ciphertext_bytes, max_message_bytes;

    /* The rest is the library's own, and may change. */
    uint16_t n;
    uint8_t oid[3];
    uint8_t weights[3];             /* d1, d2 and d3 */
    uint8_t g_weight, least_weight; /* d_g and d_m */
    uint8_t draw_bits, index_bits;  /* c, and the bits of an index in a secret key */
    uint8_t strength_bytes;
    uint8_t index_draws, mask_draws; /* how many are made even if fewer would do */
} ntru_m4_ees_set;

extern const ntru_m4_ees_set ees443ep1_set, ees587ep1_set, ees743ep1_set;

/* Those three, then a null pointer. */
extern const ntru_m4_ees_set *const ntru_m4_ees_sets[];

/* The set of exactly this name, or else null. */
NTRU_M4_MUST_CHECK const ntru_m4_ees_set *ntru_m4_ees_find_set(const char *name);

/* The set of a public or secret key, by its header and its length; or else null. */
NTRU_M4_MUST_CHECK const ntru_m4_ees_set *ntru_m4_ees_set_of_key(const uint8_t *key, size_t len);

/* The functions below return 0, or one of these. */
enum {
    NTRU_M4_EES_NO_RANDOMNESS = -1, /* randombytes failed */
    NTRU_M4_EES_NO_SET = -2,        /* `set` is null, so nothing was written */
    NTRU_M4_EES_BAD_KEY = -3,       /* its length, header or indices are wrong, or it is blank */
    NTRU_M4_EES_TOO_LONG = -4,      /* the message has more than max_message_bytes */
    NTRU_M4_EES_BAD_CIPHERTEXT = -5 /* whatever is wrong with it */
};

/* Writes public_key_bytes to `pk` and secret_key_bytes to `sk`. Calls randombytes. */
NTRU_M4_MUST_CHECK int ntru_m4_ees_keypair(const ntru_m4_ees_set *set, uint8_t *pk, uint8_t *sk);

/* Writes ciphertext_bytes to `ct`. Calls randombytes. An empty message may be null. Refuses a
 * blank key: one whose coefficients are all the same, as in zeroed or erased memory. */
NTRU_M4_MUST_CHECK int ntru_m4_ees_encrypt(const ntru_m4_ees_set *set, uint8_t *ct,
                                           const uint8_t *message, size_t message_len,
                                           const uint8_t *pk, size_t pk_len);

/* Writes max_message_bytes to `message`: the `*message_len` bytes that were sent, then zeros. */
NTRU_M4_MUST_CHECK int ntru_m4_ees_decrypt(const ntru_m4_ees_set *set, uint8_t *message,
                                           size_t *message_len, const uint8_t *ct, size_t ct_len,
                                           const uint8_t *sk, size_t sk_len);

#ifdef __cplusplus
}
#endif

#endif
