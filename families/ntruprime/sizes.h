/* SPDX-License-Identifier: MIT */
/* What follows from a set's params.h. Assembly includes this too. */
#ifndef NTRUPRIME_SIZES_H
#define NTRUPRIME_SIZES_H

#include "common/base/names.h"

/* gen_table checks that p and q are prime, that x^p - x - 1 is irreducible mod q, and the tau. */
#if PRIME_P % 4 != 1
#error "p must be 1 mod 4"
#elif PRIME_Q % 6 != 1 || PRIME_Q < 4096 || PRIME_Q > 5400
#error "q must be 1 mod 6, and between 4096 and 5400"
#elif PRIME_W < 1 || 3 * PRIME_W > 2 * PRIME_P
#error "w must be from 1 to 2p/3"
#elif PRIME_Q < 16 * PRIME_W + 1
#error "decryption needs q >= 16w + 1"
#elif PRIME_LPR && PRIME_P < 256
#error "NTRU LPRime needs p >= 256, a coefficient for each bit of its input"
#endif

#define PRIME_K ((PRIME_Q - 1) / 2) /* the largest centred coefficient */
#define PRIME_ROUNDED_RADIX ((PRIME_Q + 2) / 3)

/* The length of every coefficient array. */
#define PRIME_PADDED ((PRIME_P + 95) / 96 * 96)

#define PRIME_SMALL_BYTES ((PRIME_P + 3) / 4)
#define PRIME_SAMPLE_BYTES (4 * PRIME_P)
#define PRIME_HASH_BYTES 32
#define PRIME_SEED_BYTES 32
#define PRIME_TOP_COUNT 256

/* The encryption under the KEM. What it encrypts is called the input. */
#if PRIME_LPR
#define PKE_PUBLIC_BYTES (PRIME_SEED_BYTES + PRIME_ROUNDED_BYTES)
#define PKE_SECRET_BYTES PRIME_SMALL_BYTES
#define PKE_CIPHERTEXT_BYTES (PRIME_ROUNDED_BYTES + PRIME_TOP_COUNT / 2)
#define PKE_INPUT_BYTES (PRIME_TOP_COUNT / 8)
#define PKE_KEYPAIR_COIN_BYTES (PRIME_SEED_BYTES + PRIME_SAMPLE_BYTES)
#define PKE_INPUT_COIN_BYTES PKE_INPUT_BYTES
#else
#define PKE_PUBLIC_BYTES PRIME_FULL_BYTES
#define PKE_SECRET_BYTES (2 * PRIME_SMALL_BYTES)
#define PKE_CIPHERTEXT_BYTES PRIME_ROUNDED_BYTES
#define PKE_INPUT_BYTES PRIME_SMALL_BYTES
#define PKE_KEYPAIR_COIN_BYTES (2 * PRIME_SAMPLE_BYTES)
#define PKE_INPUT_COIN_BYTES PRIME_SAMPLE_BYTES
#endif

/* The sizes that every family gives under these names. */
#define KEM_PUBLIC_BYTES PKE_PUBLIC_BYTES
#define KEM_SECRET_BYTES (PKE_SECRET_BYTES + PKE_PUBLIC_BYTES + PKE_INPUT_BYTES + PRIME_HASH_BYTES)
#define KEM_CIPHERTEXT_BYTES (PKE_CIPHERTEXT_BYTES + PRIME_HASH_BYTES)
#define KEM_SHARED_BYTES PRIME_HASH_BYTES
#define KEM_KEYPAIR_COIN_BYTES (PKE_KEYPAIR_COIN_BYTES + PKE_INPUT_BYTES)
#define KEM_ENC_COIN_BYTES PKE_INPUT_COIN_BYTES

#endif
