/* SPDX-License-Identifier: MIT */
/* SHA-256 (FIPS 180-4) on any of its cores. Byte buffers may have any alignment. No branch or
 * address depends on the bytes. */
#ifndef NTRU_M4_SHA256_H
#define NTRU_M4_SHA256_H

#include <stddef.h>
#include <stdint.h>

/* Compresses `count` blocks of 64 bytes into the state. `count` is at least 1. */
typedef void ntru_m4_sha256_core(uint32_t state[8], const uint8_t *blocks, size_t count);

ntru_m4_sha256_core ntru_m4_sha256_portable;
ntru_m4_sha256_core ntru_m4_sha256_thumb;
ntru_m4_sha256_core ntru_m4_sha256_avr;
ntru_m4_sha256_core ntru_m4_sha256_x86_64; /* needs AVX2 */

extern const uint32_t ntru_m4_sha256_initial_state[8];
extern const uint32_t ntru_m4_sha256_round_constants[64];

/* Hashes head || tail, where head_len < 64. The digest may overlap both. An empty part may be
 * NULL. */
void ntru_m4_sha256(ntru_m4_sha256_core *core, uint8_t digest[32], const uint8_t *head,
                    size_t head_len, const uint8_t *tail, size_t tail_len);

#endif
