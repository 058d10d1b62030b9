/* SPDX-License-Identifier: MIT */
/* The SHA-512 core in C. */
#include "common/hash/sha512.h"

typedef uint64_t sha2_word;
#define SUM0(x) (ROTATE(x, 28) ^ ROTATE(x, 34) ^ ROTATE(x, 39))
#define SUM1(x) (ROTATE(x, 14) ^ ROTATE(x, 18) ^ ROTATE(x, 41))
#define SIGMA0(x) (ROTATE(x, 1) ^ ROTATE(x, 8) ^ (x) >> 7)
#define SIGMA1(x) (ROTATE(x, 19) ^ ROTATE(x, 61) ^ (x) >> 6)
#include "sha2.h"

OWN_FRAME void ntru_m4_sha512_portable(uint64_t state[8], const uint8_t *blocks, size_t count) {
    sha2_compress(80, ntru_m4_sha512_round_constants, state, blocks, count);
}
