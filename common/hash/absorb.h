/* SPDX-License-Identifier: MIT */
/* How every sponge of FIPS 202 takes in a message. The code is inline, so that a file that uses
 * one rate gets code for that rate alone. Rates are in bytes. */
#ifndef NTRU_M4_ABSORB_H
#define NTRU_M4_ABSORB_H

#include "common/base/secret.h"
#include "common/base/unaligned.h"
#include "keccak.h"

#define LANE 8

/* The bits that tell the functions apart, and after them the first bit of the padding. */
#define SHA3_SUFFIX 0x06
#define SHAKE_SUFFIX 0x1f

/* Clears an even number of words. A zero that the compiler could see would become a memset. */
static void clear(uint32_t *words, size_t count) {
    const uint32_t zero = opaque(0);
    for (const uint32_t *end = words + count; words != end; words += 2)
        words[0] = words[1] = zero;
}

/* out ^= (in || suffix) & mask. */
static void xor_padded(uint32_t *out, const uint8_t *in, size_t len, uint32_t suffix,
                       uint32_t mask) {
    for (; len >= 4; len -= 4, in += 4)
        *out++ ^= load_word(in) & mask;
    uint8_t *bytes = (uint8_t *)out;
    /* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): it misses the bytes of a word. */
    for (; len > 0; len--)
        *bytes++ ^= (uint8_t)(*in++ & mask);
    *bytes ^= (uint8_t)(suffix & mask);
    /* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */
}

/* Starts from the zero state, and adds in || suffix. The last block is left open. */
static inline __attribute__((always_inline)) void absorb(const ntru_m4_keccak *keccak,
                                                         ntru_m4_keccak_state *state,
                                                         const uint8_t *in, size_t len, size_t rate,
                                                         uint32_t suffix) {
    clear(state->words, 2 * NTRU_M4_KECCAK_LANES);
    for (; len >= rate; len -= rate, in += rate) {
        keccak->xor_lanes(state, 0, in, rate / LANE);
        keccak->permute(state);
    }
    const size_t lanes = len / LANE;
    if (lanes > 0)
        keccak->xor_lanes(state, 0, in, lanes);
    uint32_t last[2] = {0, 0};
    xor_padded(last, in + LANE * lanes, len % LANE, suffix, UINT32_MAX);
    keccak->xor_lanes(state, lanes, (const uint8_t *)last, 1);
}

/* Closes the last block with the padding's final bit. A permutation is then due. */
static inline void end_padding(const ntru_m4_keccak *keccak, ntru_m4_keccak_state *state,
                               size_t rate) {
    static const uint8_t final_bit[LANE] = {[LANE - 1] = 0x80};
    keccak->xor_lanes(state, rate / LANE - 1, final_bit, 1);
}

#endif
