/* SPDX-License-Identifier: MIT */
/* pqm4's shared functions, made of ours. The portable Keccak has been compiled under another name.
 */
#include "common/hash/keccak.h"
#include "keccakf1600.h"

extern const ntru_m4_keccak stand_in_keccak;
int randombytes(uint8_t *out, size_t len);

int renamed_randombytes(uint8_t *out, size_t len) {
    return randombytes(out, len);
}

void KeccakF1600_StateXORBytes(uint64_t *state, const uint8_t *in, unsigned at, unsigned len) {
    stand_in_keccak.xor_lanes((ntru_m4_keccak_state *)state, at / 8, in, len / 8);
}

void KeccakF1600_StateExtractBytes(uint64_t *state, uint8_t *out, unsigned at, unsigned len) {
    stand_in_keccak.read_lanes_from((ntru_m4_keccak_state *)state, out, len / 8, at / 8);
}

void KeccakF1600_StatePermute(uint64_t *state) {
    stand_in_keccak.permute((ntru_m4_keccak_state *)state);
}
