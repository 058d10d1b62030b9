/* SPDX-License-Identifier: MIT */
/* SHAKE256, read straight from the state. */
#include "shake256.h"

#include "absorb.h"

#define RATE 136

void ntru_m4_shake256_start(const ntru_m4_keccak *keccak, ntru_m4_shake256 *shake,
                            const uint8_t *in, size_t len) {
    absorb(keccak, &shake->state, in, len, RATE, SHAKE_SUFFIX);
    end_padding(keccak, &shake->state, RATE);
    shake->bytes_read = RATE;
}

/* Whole lanes go straight to `out`. The few bytes around them go one at a time. */
OWN_FRAME void ntru_m4_shake256_read(const ntru_m4_keccak *keccak, ntru_m4_shake256 *shake,
                                     uint8_t *out, size_t len) {
    while (len > 0) {
        if (shake->bytes_read == RATE) {
            keccak->permute(&shake->state);
            shake->bytes_read = 0;
        }
        const size_t at = shake->bytes_read, left = RATE - at;
        size_t taken = (len < left ? len : left) / LANE * LANE;
        if (taken > 0 && at % LANE == 0) {
            keccak->read_lanes_from(&shake->state, out, taken / LANE, at / LANE);
        } else {
            uint8_t lane[LANE];
            keccak->read_lanes_from(&shake->state, lane, 1, at / LANE);
            *out = lane[at % LANE];
            taken = 1;
        }
        shake->bytes_read = at + taken;
        out += taken;
        len -= taken;
    }
}
