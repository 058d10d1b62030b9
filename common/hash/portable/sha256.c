/* SPDX-License-Identifier: MIT */
/* The SHA-256 core in C. */
#include "common/hash/sha256.h"

typedef uint32_t sha2_word;
#define SUM0(x) (ROTATE(x, 2) ^ ROTATE(x, 13) ^ ROTATE(x, 22))
#define SUM1(x) (ROTATE(x, 6) ^ ROTATE(x, 11) ^ ROTATE(x, 25))
#define SIGMA0(x) (ROTATE(x, 7) ^ ROTATE(x, 18) ^ (x) >> 3)
#define SIGMA1(x) (ROTATE(x, 17) ^ ROTATE(x, 19) ^ (x) >> 10)
#include "sha2.h"

OWN_FRAME void ntru_m4_sha256_portable(uint32_t state[8], const uint8_t *blocks, size_t count) {
    sha2_compress(64, ntru_m4_sha256_round_constants, state, blocks, count);
}
