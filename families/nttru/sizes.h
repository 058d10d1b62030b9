/* SPDX-License-Identifier: MIT */
/* What follows from params.h. Assembly may include this too. */
#ifndef NTTRU_SIZES_H
#define NTTRU_SIZES_H

#include "common/base/names.h"

#if NTTRU_N != 768 || NTTRU_Q != 7681
#error "the transform and the encodings are defined for n = 768 and q = 7681 alone"
#endif

#define NTTRU_Q_BITS 13
#define NTTRU_Q_BYTES (NTTRU_N / 8 * NTTRU_Q_BITS) /* of PackQ */
#define NTTRU_TERNARY_BYTES (NTTRU_N / 4)          /* of Pack3 */
#define NTTRU_SAMPLE_WORDS (NTTRU_N / 8)           /* that Short reads */
#define NTTRU_SEED_BYTES 32

/* The sizes that every family gives under these names. */
#define KEM_PUBLIC_BYTES NTTRU_Q_BYTES
#define KEM_SECRET_BYTES (NTTRU_Q_BYTES + KEM_PUBLIC_BYTES)
#define KEM_CIPHERTEXT_BYTES NTTRU_Q_BYTES
#define KEM_SHARED_BYTES 32
#define KEM_KEYPAIR_COIN_BYTES NTTRU_SEED_BYTES
#define KEM_ENC_COIN_BYTES NTTRU_SEED_BYTES

/* What dec returns for a bad ciphertext. A family that rejects implicitly leaves this out. */
#define KEM_REJECTED (-1)

#endif
