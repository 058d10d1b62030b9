/* SPDX-License-Identifier: MIT */
/* The deterministic encryption under the KEM. */
#ifndef SABER_PKE_H
#define SABER_PKE_H

#include "common/kem/randomness.h"
#include "rows.h"

#define pke_generate PRIVATE(pke_generate)
#define pke_encrypt PRIVATE(pke_encrypt)
#define pke_decrypt PRIVATE(pke_decrypt)

typedef struct {
    uint8_t message[SABER_SEED_BYTES];
    uint8_t seed[SABER_SEED_BYTES]; /* of the secret vector */
} pke_input;

/* Works in all KEM_SECRET_BYTES of sk, and leaves secrets in those past its own. Returns non-zero
 * if the source fails. */
int pke_generate(uint8_t *pk, uint8_t *sk, randomness *source);

/* Writes a ciphertext to ct, which may be pk, and returns 0. If ct is NULL, compares it with
 * `expected` instead, and returns all ones if they differ. */
uint32_t pke_encrypt(uint8_t *ct, const uint8_t *expected, const pke_input *input,
                     const uint8_t *pk);

void pke_decrypt(uint8_t message[SABER_SEED_BYTES], const uint8_t *ct, const uint8_t *sk);

/* Key generation needs a sum for each column, an entry and a secret. Some fit into sk, wherever
 * that lies, and the rest go on the stack. */
#define POLYS_IN_KEY ((KEM_SECRET_BYTES - 3) / sizeof(poly))
#define POLYS_ON_STACK (SABER_RANK + 2 - POLYS_IN_KEY)

#endif
