/* SPDX-License-Identifier: MIT */
/* What follows from a set's params.h. Assembly includes this too. */
#ifndef SABER_SIZES_H
#define SABER_SIZES_H

#include "common/base/names.h"

#if SABER_RANK < 2
#error "the rank must be at least 2"
#elif SABER_MU != 6 && SABER_MU != 8 && SABER_MU != 10
#error "mu must be 6, 8 or 10"
#elif SABER_TAU < 1 || SABER_TAU > 8
#error "tau must be from 1 to 8"
#endif

#define SABER_N 256
#define SABER_LOG_Q 13
#define SABER_LOG_P 10

/* Seeds, messages, hashes and keys all have this length. */
#define SABER_SEED_BYTES 32

/* A polynomial, packed at so many bits to a coefficient. */
#define PACKED_BYTES(bits) (SABER_N / 8 * (bits))
#define SABER_Q_BYTES PACKED_BYTES(SABER_LOG_Q)
#define SABER_P_BYTES PACKED_BYTES(SABER_LOG_P)
#define SABER_VECTOR_BYTES (SABER_RANK * SABER_P_BYTES)

/* An entry of the matrix is transformed in the place where it arrives: each quarter of its packed
 * bytes lies at the end of that quarter of a poly. */
#define SABER_QUARTER_BYTES (SABER_Q_BYTES / 4)
#define SABER_QUARTER_AT(k) (((k) + 1) * SABER_N - SABER_QUARTER_BYTES)

/* The encryption under the KEM. */
#define PKE_PUBLIC_BYTES (SABER_VECTOR_BYTES + SABER_SEED_BYTES)
#define PKE_SECRET_BYTES (SABER_RANK * SABER_Q_BYTES)

/* The sizes that every family gives under these names. */
#define KEM_PUBLIC_BYTES PKE_PUBLIC_BYTES
#define KEM_SECRET_BYTES (PKE_SECRET_BYTES + PKE_PUBLIC_BYTES + 2 * SABER_SEED_BYTES)
#define KEM_CIPHERTEXT_BYTES (SABER_VECTOR_BYTES + PACKED_BYTES(SABER_TAU))
#define KEM_SHARED_BYTES SABER_SEED_BYTES
#define KEM_KEYPAIR_COIN_BYTES (3 * SABER_SEED_BYTES)
#define KEM_ENC_COIN_BYTES SABER_SEED_BYTES

#endif
