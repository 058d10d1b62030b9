/* SPDX-License-Identifier: MIT */
/* The encryption under the KEM. Seeds have NTTRU_SEED_BYTES, and messages are ternary. */
#ifndef NTTRU_PKE_H
#define NTTRU_PKE_H

#include "poly.h"

#define short_from_seed PRIVATE(short_from_seed)
#define pke_generate PRIVATE(pke_generate)
#define pke_encrypt PRIVATE(pke_encrypt)
#define pke_decrypt PRIVATE(pke_decrypt)

/* The ternary polynomial that the start of the seed's key stream gives. */
void short_from_seed(poly *r, const uint8_t *seed);

/* Writes h to pk and f to sk, and returns 0. If the seed's f has no inverse, returns all ones, and
 * both are of no use. */
uint32_t pke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* ct = h r + m, where r comes from the seed. m is destroyed. ct may be pk. */
void pke_encrypt(uint8_t *ct, poly *m, const uint8_t *pk, const uint8_t *seed);

void pke_decrypt(poly *m, const uint8_t *ct, const uint8_t *sk);

#endif
