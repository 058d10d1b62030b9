/* SPDX-License-Identifier: MIT */
/* What the exported folders need of pqm4's header of this name. */
#include <stdint.h>

void KeccakF1600_StateXORBytes(uint64_t *state, const uint8_t *in, unsigned at, unsigned len);
void KeccakF1600_StateExtractBytes(uint64_t *state, uint8_t *out, unsigned at, unsigned len);
void KeccakF1600_StatePermute(uint64_t *state);
