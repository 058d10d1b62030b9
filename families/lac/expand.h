/* SPDX-License-Identifier: MIT */
/* What LAC makes of SHA-256 and AES-256. Byte strings have any alignment. */
#ifndef LAC_EXPAND_H
#define LAC_EXPAND_H

#include "common/hash/sha256.h"
#include "poly.h"

#define split_seed PRIVATE(split_seed)
#define expand_uniform PRIVATE(expand_uniform)

typedef union {
    uint8_t seed[3][LAC_SEED_BYTES];
    uint32_t words[3 * LAC_SEED_BYTES / 4];
} three_seeds;

/* Hashes head || tail, where head_len < 64. */
static inline void hash(uint8_t digest[LAC_HASH_BYTES], const uint8_t *head, size_t head_len,
                        const uint8_t *tail, size_t tail_len) {
    ntru_m4_sha256(IMPL_SHA256, digest, head, head_len, tail, tail_len);
}

/* Expands one secret seed into three. */
void split_seed(three_seeds *seeds, const uint8_t *seed);

/* Expands a seed into n coefficients from 0 to 250. The seed becomes public, and may overlap them.
 */
void expand_uniform(uint8_t *a, const uint8_t *seed);

#endif
