/* SPDX-License-Identifier: MIT */
/* What follows from a set's params.h. Assembly includes this too. */
#ifndef NTRU_SIZES_H
#define NTRU_SIZES_H

#include "common/base/names.h"

/* gen_table checks that n is prime, and that 2 and 3 are primitive mod n. A square never is, and
 * reciprocity tells from n whether they are squares. */
#if NTRU_N % 4 != 1
#error "n must be 1 mod 4"
#elif NTRU_N % 8 != 5
#error "2 must be primitive mod n"
#elif NTRU_N % 3 != 2
#error "3 must be primitive mod n"
#elif NTRU_LOG_Q < 11 || NTRU_LOG_Q > 14
#error "q must be from 2^11 to 2^14"
#elif !defined(NTRU_HRSS) || (NTRU_HRSS != 0 && NTRU_HRSS != 1)
#error "NTRU_HRSS must be 0 or 1"
#elif NTRU_HRSS && (1 << 2 * NTRU_LOG_Q) <= 128 * NTRU_N * NTRU_N
#error "HRSS needs q > 8 sqrt(2) n, or decryption can fail"
#elif !NTRU_HRSS && 3 * ((1 << NTRU_LOG_Q) / 8 - 2) > 2 * NTRU_N
#error "HPS needs its weight, q/8 - 2, to be at most 2n/3"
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
