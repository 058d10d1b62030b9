/* SPDX-License-Identifier: MIT */
/* The encodings of section 1.8 of the NTRU specification, and two samplers. Every implementation
 * supplies these. Byte strings may have any alignment, and no input is invalid. */
#ifndef NTRU_ENCODE_H
#define NTRU_ENCODE_H

#include "poly.h"

#define pack3 PRIVATE(pack3)
#define unpack3 PRIVATE(unpack3)
#define unpack3_wide PRIVATE(unpack3_wide)
#define packq PRIVATE(packq)
#define unpackq PRIVATE(unpackq)
#define sample_iid PRIVATE(sample_iid)
#define sample_fixed PRIVATE(sample_fixed)
#define sample_fixed_from PRIVATE(sample_fixed_from)

/* These are pack_S3 and unpack_S3, which put five ternary digits in a byte. */
void pack3(uint8_t out[NTRU_PACK3_BYTES], const digits *t);
void unpack3(digits *t, const uint8_t in[NTRU_PACK3_BYTES]);

/* Unpacks to the coefficients 0, 1 and -1 mod 2^16, which only mul_q and mul_packed can take. Only
 * an implementation with IMPL_KEEPS_PACKED has this. */
void unpack3_wide(poly *a, const uint8_t in[NTRU_PACK3_BYTES]);

/* These keep coefficients 0 to n - 2, in log q bits each. unpackq chooses the last one so that a(1)
 * = 0. */
void packq(uint8_t out[NTRU_PACKQ_BYTES], const poly *a);
void unpackq(poly *a, const uint8_t in[NTRU_PACKQ_BYTES]);

/* Each digit is a random byte mod 3. */
void sample_iid(digits *t, const uint8_t coins[NTRU_IID_BYTES]);

/* For HPS only. Gives w/2 digits 1 and w/2 digits 2, shuffled by the NTRU_FIXED_BYTES random bytes
 * at the start of `scratch`. Writes digits 0 to n - 2 alone. */
void sample_fixed(digits *t, uint32_t scratch[NTRU_SORT_WORDS]);

/* An implementation with IMPL_KEEPS_PACKED has this instead. It sorts in `room`, and leaves the
 * digits at its start. The random bytes may lie in it too, at least n / 4 + 4 bytes on. */
void sample_fixed_from(uint32_t room[NTRU_N + 6], const uint32_t *coins);

#endif
