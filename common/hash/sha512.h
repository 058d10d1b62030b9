/* SPDX-License-Identifier: MIT */
/* SHA-512 (FIPS 180-4) on either of two cores. Byte buffers may have any alignment. No branch or
 * address depends on the bytes. */
#ifndef NTRU_M4_SHA512_H
#define NTRU_M4_SHA512_H

#include <stddef.h>
#include <stdint.h>

/* Compresses `count` blocks of 128 bytes into the state. `count` is at least 1. */
typedef void ntru_m4_sha512_core(uint64_t state[8], const uint8_t *blocks, size_t count);

ntru_m4_sha512_core ntru_m4_sha512_portable;
ntru_m4_sha512_core ntru_m4_sha512_thumb;

extern const uint64_t ntru_m4_sha512_round_constants[80];

/* Hashes head || tail. The digest may overlap both. An empty part may be NULL. */
void ntru_m4_sha512(ntru_m4_sha512_core *core, uint8_t digest[64], const uint8_t *head,
                    size_t head_len, const uint8_t *tail, size_t tail_len);

#endif
