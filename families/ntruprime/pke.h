/* SPDX-License-Identifier: MIT */
/* The deterministic encryption under the KEM: streamlined.c or lprime.c, as the set says. */
#ifndef NTRUPRIME_PKE_H
#define NTRUPRIME_PKE_H

#include "common/kem/randomness.h"
#include "sizes.h"

#define pke_generate PRIVATE(pke_generate)
#define pke_draw PRIVATE(pke_draw)
#define pke_encrypt PRIVATE(pke_encrypt)
#define pke_decrypt PRIVATE(pke_decrypt)

/* These two return non-zero if the source fails. */
int pke_generate(uint8_t *pk, uint8_t *sk, randomness *source);
int pke_draw(uint8_t *input, randomness *source);

/* Encrypts the input. ct may be pk. */
void pke_encrypt(uint8_t *ct, const uint8_t *input, const uint8_t *pk);

/* Gives a valid input for every ciphertext. */
void pke_decrypt(uint8_t *input, const uint8_t *ct, const uint8_t *sk);

#endif
