/* SPDX-License-Identifier: MIT */
/* The compression function of SHA-256 and SHA-512 (FIPS 180-4, 6.2.2 and 6.4.2). The file that
 * includes this defines the type sha2_word, and the functions SUM0, SUM1, SIGMA0 and SIGMA1 of
 * sections 4.1.2 or 4.1.3. */
#ifndef NTRU_M4_PORTABLE_SHA2_H
#define NTRU_M4_PORTABLE_SHA2_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"

/* These functions are inlined, so that their buffers lie in the frame of the core itself. */
#define INLINE static inline __attribute__((always_inline))

/* A macro keeps the distance a constant even at -O0. For a variable one, a small core would call a
 * library routine that branches. */
#define ROTATE(x, by) ((x) >> (by) | (x) << (8 * sizeof(sha2_word) - (by)))

INLINE sha2_word load_big_endian(const uint8_t *from) {
    sha2_word x = 0;
    for (size_t i = 0; i < sizeof x; i++)
        x = x << 8 | from[i];
    return x;
}

INLINE void sha2_compress(size_t rounds, const sha2_word *constants, sha2_word state[8],
                          const uint8_t *blocks, size_t count) {
    sha2_word w[16]; /* word t of the schedule is at t mod 16 */
    for (; count > 0; count--) {
        sha2_word a = state[0], b = state[1], c = state[2], d = state[3];
        sha2_word e = state[4], f = state[5], g = state[6], h = state[7];
        for (size_t t = 0; t < rounds; t++) {
            if (t < 16) {
                w[t] = load_big_endian(blocks);
                blocks += sizeof(sha2_word);
            } else {
                w[t % 16] += SIGMA1(w[(t - 2) % 16]) + w[(t - 7) % 16] + SIGMA0(w[(t - 15) % 16]);
            }
            const sha2_word choice = g ^ (e & (f ^ g)), majority = b ^ ((a ^ b) & (b ^ c));
            const sha2_word t1 = h + SUM1(e) + choice + constants[t] + w[t % 16];
            const sha2_word t2 = SUM0(a) + majority;
            h = g, g = f, f = e, e = d + t1;
            d = c, c = b, b = a, a = t1 + t2;
        }
        state[0] += a, state[1] += b, state[2] += c, state[3] += d;
        state[4] += e, state[5] += f, state[6] += g, state[7] += h;
    }
}

#endif
