/* SPDX-License-Identifier: MIT */
/* SHA-256: its constants, and the padding around a core. */
#include "sha256.h"

typedef uint32_t sha2_word;
#include "sha2_padding.h"

#define ROW(...) __VA_ARGS__,
const uint32_t ntru_m4_sha256_round_constants[64] = {
#include "sha256_constants.inc"
};

/* The first 32 bits of the fractional parts of the square roots of the first 8 primes. */
const uint32_t ntru_m4_sha256_initial_state[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

OWN_FRAME void ntru_m4_sha256(ntru_m4_sha256_core *core, uint8_t digest[32], const uint8_t *head,
                              size_t head_len, const uint8_t *tail, size_t tail_len) {
    const sha2_state *initial = (const sha2_state *)ntru_m4_sha256_initial_state;
    sha2_hash(core, initial, digest, head, head_len, tail, tail_len);
}
