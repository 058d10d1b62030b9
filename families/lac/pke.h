/* SPDX-License-Identifier: MIT */
/* The encryption under the KEM. Its randomness comes as a seed. */
#ifndef LAC_PKE_H
#define LAC_PKE_H

#include <stdint.h>

#include "sizes.h"

#define pke_generate PRIVATE(pke_generate)
#define pke_encrypt PRIVATE(pke_encrypt)
#define pke_decrypt PRIVATE(pke_decrypt)

/* sk is LAC_POSITION_BYTES long. pk serves as working space, so it holds secrets until the call
 * returns. */
void pke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* ct may be pk. ct serves as working space, so it too holds secrets until the call returns. */
void pke_encrypt(uint8_t *ct, const uint8_t *message, const uint8_t *pk, const uint8_t *seed);

/* Gives some message for every ciphertext. */
void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk);

#endif
