/* SPDX-License-Identifier: MIT */
/* Keccak-f[1600] for any CPU, step by step as in FIPS 202, section 3.2. Lane (x, y) is a[x + 5y].
 */
#include "common/hash/keccak.h"

#define ROUNDS 24

/* i mod 5 for i < 25, by look-up: some compilers would divide. */
static const uint8_t mod5[25] = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2,
                                 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4};

/* A 32-bit CPU rotates the two halves apart, since its compiler might call a library routine that
 * branches. */
static uint64_t rotate_left(uint64_t lane, unsigned distance) {
#if SIZE_MAX > UINT32_MAX
    return lane << (distance & 63) | lane >> (-distance & 63);
#else
    const uint32_t halves[2] = {(uint32_t)lane, (uint32_t)(lane >> 32)};
    const uint32_t low = halves[distance / 32 % 2], high = halves[1 - distance / 32 % 2];
    const unsigned by = distance % 32;
    return (uint64_t)(high << by | low >> 1 >> (31 - by)) << 32 |
           (low << by | high >> 1 >> (31 - by));
#endif
}

static void theta(uint64_t *a) {
    uint64_t parity[5];
    for (unsigned x = 0; x < 5; x++)
        parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    for (unsigned x = 0; x < 5; x++) {
        uint64_t effect = parity[mod5[x + 4]] ^ rotate_left(parity[mod5[x + 1]], 1);
        for (unsigned y = 0; y < 5; y++)
            a[x + 5 * y] ^= effect;
    }
}

/* Pi moves lane (x, y) to (y, 2x + 3y): one cycle through all lanes but (0, 0). Rho's distances
 * are the triangular numbers along that same cycle, so one walk does both. */
static void rho_and_pi(uint64_t *a) {
    unsigned x = 1, y = 0, distance = 0;
    uint64_t moving = a[1];
    for (unsigned step = 1; step < NTRU_M4_KECCAK_LANES; step++) {
        unsigned next_y = mod5[2 * x + 3 * y];
        x = y;
        y = next_y;
        distance += step;
        uint64_t displaced = a[x + 5 * y];
        a[x + 5 * y] = rotate_left(moving, distance);
        moving = displaced;
    }
}

static void chi(uint64_t *a) {
    for (uint64_t *row = a; row < a + NTRU_M4_KECCAK_LANES; row += 5) {
        const uint64_t old[7] = {row[0], row[1], row[2], row[3], row[4], row[0], row[1]};
        for (unsigned x = 0; x < 5; x++)
            row[x] = old[x] ^ (~old[x + 1] & old[x + 2]);
    }
}

/* Bit 2^j - 1 of the round constant is the next output of the shift register with polynomial
 * x^8 + x^6 + x^5 + x^4 + 1. Returns the register, seven steps on. */
static unsigned iota(uint64_t *a, unsigned lfsr) {
    for (unsigned j = 0; j < 7; j++) {
        a[0] ^= rotate_left(lfsr & 1, (1u << j) - 1);
        lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171;
    }
    return lfsr;
}

static void permute(ntru_m4_keccak_state *state) {
    unsigned lfsr = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        theta(state->lanes);
        rho_and_pi(state->lanes);
        chi(state->lanes);
        lfsr = iota(state->lanes, lfsr);
    }
}

static void xor_lanes(ntru_m4_keccak_state *state, size_t first, const uint8_t *in, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t lane = 0;
        for (size_t byte = 8; byte-- > 0;)
            lane = lane << 8 | in[8 * i + byte];
        state->lanes[first + i] ^= lane;
    }
}

static void read_lanes_from(const ntru_m4_keccak_state *state, uint8_t *out, size_t count,
                            size_t first) {
    for (size_t i = 0; i < count; i++) {
        uint64_t lane = state->lanes[first + i];
        for (size_t byte = 0; byte < 8; byte++, lane >>= 8)
            out[8 * i + byte] = (uint8_t)lane;
    }
}

static void read_lanes(const ntru_m4_keccak_state *state, uint8_t *out, size_t count) {
    read_lanes_from(state, out, count, 0);
}

const ntru_m4_keccak ntru_m4_keccak_portable = {xor_lanes, permute, read_lanes, read_lanes_from};
