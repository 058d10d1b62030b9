/* SPDX-License-Identifier: MIT */
/* Polynomials as bytes, which may have any alignment. Both layouts interleave 16 lanes of
 * little-endian 16-bit words. Every implementation supplies these. */
#ifndef NTTRU_ENCODE_H
#define NTTRU_ENCODE_H

#include "poly.h"

#define pack_q PRIVATE(pack_q)
#define unpack_q PRIVATE(unpack_q)
#define pack_3 PRIVATE(pack_3)

/* PackQ: a transformed a, as fields of 13 bits in [0, q). */
void pack_q(uint8_t bytes[NTTRU_Q_BYTES], const poly *a);

/* UnpackQ: any bytes give a transformed r. A field of q or more counts mod q. */
void unpack_q(poly *r, const uint8_t bytes[NTTRU_Q_BYTES]);

/* Pack3: a ternary m, as fields of 2 bits that hold m[i] + 1. */
void pack_3(uint8_t bytes[NTTRU_TERNARY_BYTES], const poly *m);

#endif
