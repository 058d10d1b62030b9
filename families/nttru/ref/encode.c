/* SPDX-License-Identifier: MIT */
/* Both layouts are rows of 16 words, and each column, or lane, is a stream of bits of its own. */
#include "families/nttru/encode.h"

#include "field.h"

#define LANES 16
#define ROW_BYTES ((size_t)2 * LANES)

static inline void store_half(uint8_t *to, uint32_t value) {
    to[0] = (uint8_t)value;
    to[1] = (uint8_t)(value >> 8);
}

static inline uint32_t load_half(const uint8_t *from) {
    return from[0] | (uint32_t)from[1] << 8;
}

/* x mod q, in [0, q). */
static inline uint32_t canonical(int16_t x) {
    const uint32_t centred = (uint32_t)centred_q(x);
    return centred + (mask_if_negative(centred) & NTTRU_Q);
}

/* In PackQ, the lanes take turns at a pair of cubics each. */
#define PAIR 6

void pack_q(uint8_t bytes[NTTRU_Q_BYTES], const poly *a) {
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t at = 2 * lane;
        uint32_t bits = 0, count = 0;

        for (size_t pair = PAIR * lane; pair < NTTRU_N; pair += (size_t)PAIR * LANES) {
            for (size_t i = pair; i < pair + PAIR; i++) {
                bits |= canonical(a->c[i]) << count;
                count += NTTRU_Q_BITS;
                if (count >= 16) {
                    store_half(bytes + at, bits);
                    at += ROW_BYTES;
                    bits >>= 16;
                    count -= 16;
                }
            }
        }
    }
}

void unpack_q(poly *r, const uint8_t bytes[NTTRU_Q_BYTES]) {
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t at = 2 * lane;
        uint32_t bits = 0, count = 0;

        for (size_t pair = PAIR * lane; pair < NTTRU_N; pair += (size_t)PAIR * LANES) {
            for (size_t i = pair; i < pair + PAIR; i++) {
                if (count < NTTRU_Q_BITS) {
                    bits |= load_half(bytes + at) << count;
                    at += ROW_BYTES;
                    count += 16;
                }
                r->c[i] = (int16_t)(bits & ((1 << NTTRU_Q_BITS) - 1));
                bits >>= NTTRU_Q_BITS;
                count -= NTTRU_Q_BITS;
            }
        }
    }
}

/* In Pack3, the lanes take turns at one coefficient each. */
void pack_3(uint8_t bytes[NTTRU_TERNARY_BYTES], const poly *m) {
    for (size_t row = 0; row < NTTRU_TERNARY_BYTES / ROW_BYTES; row++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t bits = 0;

            for (size_t k = 0; k < 8; k++) {
                bits |= (uint32_t)(m->c[(8 * row + k) * LANES + lane] + 1) << 2 * k;
            }
            store_half(bytes + row * ROW_BYTES + 2 * lane, bits);
        }
    }
}
