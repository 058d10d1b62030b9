/* SPDX-License-Identifier: MIT */
/* SHA3-256 (FIPS 202) on any Keccak back end. Buffers may have any alignment. */
#ifndef NTRU_M4_SHA3_256_H
#define NTRU_M4_SHA3_256_H

#include <stddef.h>
#include <stdint.h>

#include "keccak.h"

void ntru_m4_sha3_256(const ntru_m4_keccak *keccak, uint8_t out[32], const uint8_t *in, size_t len);

/* The two messages between which a decapsulation chooses. */
typedef struct {
    const uint8_t *accepted; /* no longer than key and tail together */
    size_t accepted_len;
    const uint8_t *key; /* 32 bytes */
    const uint8_t *tail;
    size_t tail_len;
} ntru_m4_sha3_choice;

/* Hashes `accepted` if `reject` is 0, and key || tail if it is all ones, in the time of the longer
 * message alone. `reject` is secret. */
void ntru_m4_sha3_256_either(const ntru_m4_keccak *keccak, uint8_t out[32],
                             const ntru_m4_sha3_choice *choice, uint32_t reject);

#endif
