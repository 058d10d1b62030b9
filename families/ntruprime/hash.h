/* The schemes' hash: half of SHA-512, with a first byte that tells its uses apart. */
#ifndef NTRUPRIME_HASH_H
#define NTRUPRIME_HASH_H

#include "common/hash/sha512.h"
#include "sizes.h"

#define hash PRIVATE(hash)

enum {
    HASH_REJECTED,
    HASH_ACCEPTED,
    HASH_CONFIRMATION,
    HASH_INPUT,
    HASH_PUBLIC_KEY,
    HASH_STREAM_KEY
};

/* The hash of use, key and tail. The key is null, or has PRIME_HASH_BYTES like the digest. The
 * digest may overlap anything. */
void hash(uint8_t *digest, uint32_t use, const uint8_t *key, const uint8_t *tail, size_t tail_len);

#endif
