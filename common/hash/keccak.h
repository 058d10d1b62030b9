/* SPDX-License-Identifier: MIT */
/* Keccak-f[1600] (FIPS 202), behind one interface. */
#ifndef NTRU_M4_KECCAK_H
#define NTRU_M4_KECCAK_H

#include <stddef.h>
#include <stdint.h>

#define NTRU_M4_KECCAK_LANES 25

/* Each back end arranges the 1600 bits as it likes, but all zero bytes is always the zero state. */
typedef union {
    uint64_t lanes[NTRU_M4_KECCAK_LANES];
    uint32_t words[2 * NTRU_M4_KECCAK_LANES];
} ntru_m4_keccak_state;

/* Lane x + 5y travels as 8 little-endian bytes, at any alignment. A call moves at least one lane
 * and stays within the 25. No branch or address depends on the state or on the bytes. */
typedef struct ntru_m4_keccak {
    /* Adds `count` lanes to those from lane `first` on. */
    void (*xor_lanes)(ntru_m4_keccak_state *state, size_t first, const uint8_t *in, size_t count);
    void (*permute)(ntru_m4_keccak_state *state);
    /* Copies out the first `count` lanes. */
    void (*read_lanes)(const ntru_m4_keccak_state *state, uint8_t *out, size_t count);
    /* Copies out `count` lanes, from lane `first` on. */
    void (*read_lanes_from)(const ntru_m4_keccak_state *state, uint8_t *out, size_t count,
                            size_t first);
} ntru_m4_keccak;

extern const ntru_m4_keccak ntru_m4_keccak_portable;
extern const ntru_m4_keccak ntru_m4_keccak_thumb;
extern const ntru_m4_keccak ntru_m4_keccak_compact; /* Thumb-2 too: smaller, and slower */
extern const ntru_m4_keccak ntru_m4_keccak_x86_64;  /* needs BMI1 and BMI2 */

#endif
