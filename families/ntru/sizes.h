/* SPDX-License-Identifier: MIT */
/* What follows from a set's params.h. Assembly includes this too. */
#ifndef NTRU_SIZES_H
#define NTRU_SIZES_H

#include "common/base/names.h"

#if NTRU_N % 4 != 1 || NTRU_LOG_Q < 11 || NTRU_LOG_Q > 14
#error "the family needs n = 1 mod 4, and q from 2^11 to 2^14"
#endif

#define NTRU_Q (1 << NTRU_LOG_Q)
#define NTRU_WEIGHT (NTRU_Q / 8 - 2) /* of an HPS fixed-weight polynomial */

/* The length of every coefficient array: n, rounded up as far as any kernel needs. */
#define NTRU_PADDED_N ((NTRU_N + 47) / 16 * 16)

#define NTRU_PACK3_BYTES ((NTRU_N + 3) / 5)
#define NTRU_PACKQ_BYTES ((NTRU_LOG_Q * (NTRU_N - 1) + 7) / 8)
#define NTRU_PAD_BITS (8 * NTRU_PACKQ_BYTES - NTRU_LOG_Q * (NTRU_N - 1))

#define NTRU_IID_BYTES (NTRU_N - 1)
#define NTRU_FIXED_BYTES (30 * (NTRU_N - 1) / 8)
#define NTRU_SORT_WORDS ((NTRU_N + 14) / 16 * 16 + 8) /* n - 1, and what any sort pads it with */
#define NTRU_SAMPLE_BYTES (NTRU_IID_BYTES + (NTRU_HRSS ? NTRU_IID_BYTES : NTRU_FIXED_BYTES))

#define NTRU_REJECTION_KEY_BYTES 32
#define NTRU_MESSAGE_BYTES (2 * NTRU_PACK3_BYTES)
#define NTRU_DPKE_SECRET_BYTES (2 * NTRU_PACK3_BYTES + NTRU_PACKQ_BYTES)

/* The sizes that every family gives under these names. */
#define KEM_PUBLIC_BYTES NTRU_PACKQ_BYTES
#define KEM_SECRET_BYTES (NTRU_DPKE_SECRET_BYTES + NTRU_REJECTION_KEY_BYTES)
#define KEM_CIPHERTEXT_BYTES NTRU_PACKQ_BYTES
#define KEM_SHARED_BYTES 32
#define KEM_KEYPAIR_COIN_BYTES (NTRU_SAMPLE_BYTES + NTRU_REJECTION_KEY_BYTES)
#define KEM_ENC_COIN_BYTES NTRU_SAMPLE_BYTES

#endif
