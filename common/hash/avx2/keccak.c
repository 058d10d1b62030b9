/* SPDX-License-Identifier: MIT */
/* Keccak-f[1600] in the 64-bit registers of x86-64, where BMI gives chi its ANDN and rho its RORX.
 * A round makes one row at a time, from one copy of the state into another. Lane (x, y) is
 * a[x + 5y], and lanes in memory are already little-endian. */
#include "common/hash/keccak.h"

#define ROUNDS 24
#define UNROLLED _Pragma("GCC unroll 5")

typedef uint64_t __attribute__((aligned(1), may_alias)) unaligned_lane;

/* The round constants, which common/hash/portable/keccak.c computes with a shift register. */
static const uint64_t iota[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* Pi fills lane (x, y) from lane (x + 3y, x), which rho has first rotated by its distance. */
static const uint8_t source[NTRU_M4_KECCAK_LANES] = {
    0, 6, 12, 18, 24, 3, 9, 10, 16, 22, 1, 7, 13, 19, 20, 4, 5, 11, 17, 23, 2, 8, 14, 15, 21};
static const uint8_t distance[NTRU_M4_KECCAK_LANES] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14};

static const uint8_t mod5[9] = {0, 1, 2, 3, 4, 0, 1, 2, 3};

static inline uint64_t rotate_left(uint64_t lane, unsigned by) {
    return lane << by | lane >> (-by & 63);
}

/* `parity` holds the sums of the columns of `from`, and afterwards those of `to`. */
static inline __attribute__((always_inline)) void one_round(uint64_t *to, const uint64_t *from,
                                                            uint64_t *parity, uint64_t constant) {
    uint64_t effect[5];
    UNROLLED
    for (size_t x = 0; x < 5; x++) {
        effect[x] = parity[mod5[x + 4]] ^ rotate_left(parity[mod5[x + 1]], 1);
    }
    UNROLLED
    for (size_t y = 0; y < 5; y++) {
        uint64_t row[5];
        UNROLLED
        for (size_t x = 0; x < 5; x++) {
            const size_t lane = source[x + 5 * y];
            row[x] = rotate_left(from[lane] ^ effect[lane - 5 * x], distance[lane]);
        }
        UNROLLED
        for (size_t x = 0; x < 5; x++) {
            uint64_t lane = row[x] ^ (~row[mod5[x + 1]] & row[mod5[x + 2]]);
            lane ^= x == 0 && y == 0 ? constant : 0;
            to[x + 5 * y] = lane;
            parity[x] = y ? parity[x] ^ lane : lane;
        }
        __asm__("" : : "r"(to) : "memory"); /* rows that the compiler interleaves would spill */
    }
}

static void permute(ntru_m4_keccak_state *state) {
    uint64_t *a = state->lanes, other[NTRU_M4_KECCAK_LANES], parity[5];
    UNROLLED
    for (size_t x = 0; x < 5; x++) {
        parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    for (size_t round = 0; round < ROUNDS; round += 2) {
        one_round(other, a, parity, iota[round]);
        one_round(a, other, parity, iota[round + 1]);
    }
}

static void xor_lanes(ntru_m4_keccak_state *state, size_t first, const uint8_t *in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        state->lanes[first + i] ^= ((const unaligned_lane *)in)[i];
    }
}

static void read_lanes_from(const ntru_m4_keccak_state *state, uint8_t *out, size_t count,
                            size_t first) {
    for (size_t i = 0; i < count; i++) {
        ((unaligned_lane *)out)[i] = state->lanes[first + i];
    }
}

static void read_lanes(const ntru_m4_keccak_state *state, uint8_t *out, size_t count) {
    read_lanes_from(state, out, count, 0);
}

const ntru_m4_keccak ntru_m4_keccak_x86_64 = {xor_lanes, permute, read_lanes, read_lanes_from};
