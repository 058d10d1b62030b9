/* SPDX-License-Identifier: MIT */
/* SHAKE256 (FIPS 202) on any Keccak back end, as a stream that is read in pieces of any length.
 * Buffers may have any alignment. No branch or address depends on the bytes. */
#ifndef NTRU_M4_SHAKE256_H
#define NTRU_M4_SHAKE256_H

#include <stddef.h>
#include <stdint.h>

#include "keccak.h"

/* Every call on a stream must name the same back end. */
typedef struct {
    ntru_m4_keccak_state state;
    size_t bytes_read; /* of the block that the state shows */
} ntru_m4_shake256;

/* Starts the stream SHAKE256(in). */
void ntru_m4_shake256_start(const ntru_m4_keccak *keccak, ntru_m4_shake256 *shake,
                            const uint8_t *in, size_t len);

/* Writes the stream's next `len` bytes. */
void ntru_m4_shake256_read(const ntru_m4_keccak *keccak, ntru_m4_shake256 *shake, uint8_t *out,
                           size_t len);

#endif
