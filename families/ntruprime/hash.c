/* SPDX-License-Identifier: MIT */
#include "hash.h"

#include "common/base/bytes.h"
#include "common/hash/sha512.h"

OWN_FRAME void hash(uint8_t *digest, uint32_t use, const uint8_t *key, const uint8_t *tail,
                    size_t tail_len) {
    uint8_t bytes[64];

    bytes[0] = (uint8_t)use;
    if (key) {
        copy_bytes(bytes + 1, key, PRIME_HASH_BYTES);
    }
    ntru_m4_sha512(IMPL_SHA512, bytes, bytes, key ? 1 + PRIME_HASH_BYTES : 1, tail, tail_len);
    copy_bytes(digest, bytes, PRIME_HASH_BYTES);
}
