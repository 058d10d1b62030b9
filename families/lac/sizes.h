/* SPDX-License-Identifier: MIT */
/* What follows from a set's params.h. Assembly includes this too. */
#ifndef LAC_SIZES_H
#define LAC_SIZES_H

#include "common/base/names.h"

#define LAC_Q 251
#define LAC_SEED_BYTES 32
#define LAC_HASH_BYTES 32
#define LAC_POSITION_BYTES (4 * LAC_W)
#define LAC_CODE_BYTES (LAC_MESSAGE_BYTES + LAC_PARITY_BYTES)
#define LAC_CODE_BITS (8 * LAC_CODE_BYTES)
#define LAC_FIELD_BITS (8 + (LAC_FIELD_MODULUS >> 9)) /* 8 or 9 */

/* gen_table checks the BCH code. */
#if LAC_N != 512 && LAC_N != 1024
#error "n must be 512 or 1024"
#elif 2 * LAC_CODE_BITS > LAC_N
#error "n must have room for the codeword twice"
#elif LAC_MESSAGE_BYTES < 1 || LAC_MESSAGE_BYTES > LAC_HASH_BYTES
#error "the message must have from 1 to 32 bytes"
#elif LAC_W < 1 || 2 * LAC_W > LAC_N
#error "w must be from 1 to n/2"
#elif LAC_DRAWS < 1
#error "a pass of the sampler needs some draws"
#endif

/* The sizes that every family gives under these names. */
#define KEM_PUBLIC_BYTES (LAC_SEED_BYTES + LAC_N)
#define KEM_SECRET_BYTES (LAC_POSITION_BYTES + KEM_PUBLIC_BYTES)
#define KEM_CIPHERTEXT_BYTES (LAC_N + LAC_CODE_BITS)
#define KEM_SHARED_BYTES LAC_MESSAGE_BYTES
#define KEM_KEYPAIR_COIN_BYTES LAC_SEED_BYTES
#define KEM_ENC_COIN_BYTES LAC_MESSAGE_BYTES

#endif
