/* SPDX-License-Identifier: MIT */
/* pqm4's shared Keccak, in place of the back end that the implementation names. */
#include "common/base/names.h"
#include "common/hash/keccak.h"
#include "keccakf1600.h"

/* pqm4 times its sponges, which the masked hash of a decapsulation cannot use. */
#ifdef PROFILE_HASHING
#include "hal.h"
extern unsigned long long hash_cycles;
#define TIMED(call) (hash_cycles -= hal_get_time(), call, hash_cycles += hal_get_time())
#else
#define TIMED(call) call
#endif

/* NTRU's small calls these by name. */
#define xor_lanes JOIN(IMPL_KECCAK, xor_lanes)
#define permute JOIN(IMPL_KECCAK, permute)
#define read_lanes JOIN(IMPL_KECCAK, read_lanes)

void xor_lanes(ntru_m4_keccak_state *state, size_t first, const uint8_t *in, size_t count) {
    TIMED(KeccakF1600_StateXORBytes(state->lanes, in, 8 * (unsigned)first, 8 * (unsigned)count));
}

void permute(ntru_m4_keccak_state *state) {
    TIMED(KeccakF1600_StatePermute(state->lanes));
}

static void read_lanes_from(const ntru_m4_keccak_state *state, uint8_t *out, size_t count,
                            size_t first) {
    TIMED(KeccakF1600_StateExtractBytes((uint64_t *)state->lanes, out, 8 * (unsigned)first,
                                        8 * (unsigned)count));
}

void read_lanes(const ntru_m4_keccak_state *state, uint8_t *out, size_t count) {
    read_lanes_from(state, out, count, 0);
}

const ntru_m4_keccak IMPL_KECCAK = {xor_lanes, permute, read_lanes, read_lanes_from};
