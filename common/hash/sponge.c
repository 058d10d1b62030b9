/* SPDX-License-Identifier: MIT */
/* SHA3-512, and SHAKE128 read straight from the state. */
#include "sponge.h"

#include "absorb.h"
#include "common/base/secret.h"

#define SHA3_512_RATE 72
#define SHA3_512_DIGEST 64
#define SHAKE128_RATE 168

OWN_FRAME static void absorb_padded(const ntru_m4_keccak *keccak, ntru_m4_keccak_state *state,
                                    const uint8_t *in, size_t len, size_t rate, uint32_t suffix) {
    absorb(keccak, state, in, len, rate, suffix);
    end_padding(keccak, state, rate);
}

OWN_FRAME void ntru_m4_sha3_512(const ntru_m4_keccak *keccak, uint8_t out[64], const uint8_t *in,
                                size_t len) {
    ntru_m4_keccak_state state;
    absorb_padded(keccak, &state, in, len, SHA3_512_RATE, SHA3_SUFFIX);
    keccak->permute(&state);
    keccak->read_lanes(&state, out, SHA3_512_DIGEST / LANE);
}

void ntru_m4_shake128_start(const ntru_m4_keccak *keccak, ntru_m4_shake128 *shake,
                            const uint8_t *in, size_t len) {
    shake->lanes_left = 0;
    absorb_padded(keccak, &shake->state, in, len, SHAKE128_RATE, SHAKE_SUFFIX);
}

void ntru_m4_shake128_squeeze(const ntru_m4_keccak *keccak, ntru_m4_shake128 *shake, uint8_t *out,
                              size_t len) {
    for (size_t wanted = len / LANE; wanted > 0;) {
        if (shake->lanes_left == 0) {
            keccak->permute(&shake->state);
            shake->lanes_left = SHAKE128_RATE / LANE;
        }
        const size_t left = shake->lanes_left, count = wanted < left ? wanted : left;
        shake->lanes_left = left - count;
        keccak->read_lanes_from(&shake->state, out, count, SHAKE128_RATE / LANE - left);
        out += LANE * count;
        wanted -= count;
    }
}
