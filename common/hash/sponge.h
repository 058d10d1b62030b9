/* SPDX-License-Identifier: MIT */
/* SHA3-512 and SHAKE128 (FIPS 202) on any Keccak back end. Buffers may have any alignment, and an
 * output may overlap the input. No branch or address depends on the bytes. */
#ifndef NTRU_M4_SPONGE_H
#define NTRU_M4_SPONGE_H

#include <stddef.h>
#include <stdint.h>

#include "keccak.h"

void ntru_m4_sha3_512(const ntru_m4_keccak *keccak, uint8_t out[64], const uint8_t *in, size_t len);

/* An output stream. Every call on it must name the same back end. */
typedef struct {
    ntru_m4_keccak_state state;
    size_t lanes_left; /* of the block that the state shows */
} ntru_m4_shake128;

/* Starts the stream SHAKE128(in). */
void ntru_m4_shake128_start(const ntru_m4_keccak *keccak, ntru_m4_shake128 *shake,
                            const uint8_t *in, size_t len);

/* Writes the stream's next `len` bytes, a multiple of 8. A block is computed only when its first
 * byte is wanted. */
void ntru_m4_shake128_squeeze(const ntru_m4_keccak *keccak, ntru_m4_shake128 *shake, uint8_t *out,
                              size_t len);

#endif
