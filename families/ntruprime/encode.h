/* SPDX-License-Identifier: MIT */
/* Polynomials as bytes. Every implementation supplies these. All of it may be secret, and bytes
 * may have any alignment. None of them has a buffer on the stack. */
#ifndef NTRUPRIME_ENCODE_H
#define NTRUPRIME_ENCODE_H

#include "poly.h"

#define encode_small PRIVATE(encode_small)
#define decode_small PRIVATE(decode_small)
#define encode_full PRIVATE(encode_full)
#define decode_full PRIVATE(decode_full)
#define encode_rounded PRIVATE(encode_rounded)
#define decode_rounded PRIVATE(decode_rounded)

/* A small polynomial takes PRIME_SMALL_BYTES. No encoder writes the two-bit field 3; it is read as
 * 0. */
void encode_small(uint8_t *bytes, const small *a);
void decode_small(small *a, const uint8_t *bytes);

/* The mixed-radix code. Its encoders work in a, and so destroy it. Its decoders give coefficients
 * in range for every string. */

/* A polynomial mod q takes PRIME_FULL_BYTES. */
void encode_full(uint8_t *bytes, poly *a);
void decode_full(poly *a, const uint8_t *bytes);

/* A rounded one takes PRIME_ROUNDED_BYTES. The encoder rounds each coefficient to the nearest
 * multiple of 3. */
void encode_rounded(uint8_t *bytes, poly *a);
void decode_rounded(poly *a, const uint8_t *bytes);

#endif
