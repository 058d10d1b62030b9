/* SPDX-License-Identifier: MIT */
/* Conversions between bytes and coefficients. Bytes may have any alignment, and all of them are
 * secret. */
#ifndef SABER_ENCODE_H
#define SABER_ENCODE_H

#include "poly.h"

#define sample_small PRIVATE(sample_small)
#define pack_small PRIVATE(pack_small)
#define unpack_small PRIVATE(unpack_small)
#define pack_rounded PRIVATE(pack_rounded)
#define pack_message PRIVATE(pack_message)
#define recover_message PRIVATE(recover_message)

/* Samples the centred binomial distribution from uniform bytes. */
void sample_small(small *s, const uint8_t bytes[PACKED_BYTES(SABER_MU)]);

/* A secret key holds 13 bits for each coefficient. Only the low 4 of them are read back. */
void pack_small(uint8_t out[SABER_Q_BYTES], const small *s);
void unpack_small(small *s, const uint8_t in[SABER_Q_BYTES]);

/* Rounds from q to p. */
void pack_rounded(uint8_t out[SABER_P_BYTES], const poly *a);

/* The second part of a ciphertext: the top tau bits of v mod p, with the message added. */
void pack_message(uint8_t out[PACKED_BYTES(SABER_TAU)], const poly *v,
                  const uint8_t message[SABER_SEED_BYTES]);
void recover_message(uint8_t message[SABER_SEED_BYTES], const poly *v,
                     const uint8_t in[PACKED_BYTES(SABER_TAU)]);

#endif
