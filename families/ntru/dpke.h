/* SPDX-License-Identifier: MIT */
/* The deterministic public-key encryption, on which the KEM and the public DPKE functions rest.
 * These functions leave secrets on the stack; the public functions wipe it. */
#ifndef NTRU_DPKE_H
#define NTRU_DPKE_H

#include "common/kem/randomness.h"
#include "poly.h"

#define dpke_generate PRIVATE(dpke_generate)
#define dpke_draw PRIVATE(dpke_draw)
#define dpke_encrypt PRIVATE(dpke_encrypt)
#define dpke_encrypt_unpacked PRIVATE(dpke_encrypt_unpacked)
#define dpke_decrypt PRIVATE(dpke_decrypt)

/* Where the fields of a secret key begin. */
enum { SK_F = 0, SK_F_INVERSE = NTRU_PACK3_BYTES, SK_H_INVERSE = 2 * NTRU_PACK3_BYTES };

/* Makes a key pair. Returns non-zero if the source fails. */
int dpke_generate(uint8_t *pk, uint8_t *sk, randomness *source);

/* Draws a valid r and m, and packs them. Returns non-zero if the source fails. */
int dpke_draw(uint8_t *rm, randomness *source);

void dpke_encrypt(uint8_t *ct, const uint8_t *rm, const uint8_t *pk);

/* Encrypts r and m that are not packed. r lies in c->half[1], and c serves as working space.
 * An implementation with IMPL_KEEPS_PACKED lacks this. */
void dpke_encrypt_unpacked(uint8_t *ct, poly *c, const digits *m, const uint8_t *pk);

/* Writes r and m, packed. Returns a secret mask: 0 if they encrypt to `ct`, and otherwise all ones.
 */
uint32_t dpke_decrypt(uint8_t *rm, const uint8_t *ct, const uint8_t *sk);

#endif
