/* SPDX-License-Identifier: MIT */
/* The schemes' hash: half of SHA-512, with a first byte that tells its uses apart. */
#ifndef NTRUPRIME_HASH_H
#define NTRUPRIME_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

#define hash PRIVATE(hash)

/* The specification fixes these first bytes. */
enum {
    HASH_REJECTED = 0,
    HASH_ACCEPTED = 1,
    HASH_CONFIRMATION = 2,
    HASH_INPUT = 3,
    HASH_PUBLIC_KEY = 4,
    HASH_STREAM_KEY = 5
};

/* Hashes use || key || tail. The key is null, or has PRIME_HASH_BYTES like the digest. The
 * digest may overlap anything. */
void hash(uint8_t *digest, uint32_t use, const uint8_t *key, const uint8_t *tail, size_t tail_len);

#endif
