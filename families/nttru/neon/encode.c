/* SPDX-License-Identifier: MIT */
/* Both layouts are rows of 16 words, and each column is a stream of bits of its own. Transformed
 * values are already in the order of PackQ, so nothing moves between lanes. */
#include "families/nttru/encode.h"

#include "lanes.h"

#define ROW_BYTES (2 * ROW)
#define FIELDS 16 /* fill NTTRU_Q_BITS words of a column */
#define PARTS (NTTRU_N / (FIELDS * ROW))

INLINE void store_words(uint8_t *bytes, uint16x8_t words) {
    vst1q_u8(bytes, (uint8x16_t)words);
}

INLINE uint16x8_t load_words(const uint8_t *bytes) {
    return (uint16x8_t)vld1q_u8(bytes);
}

/* a mod q, in [0, q). Without its sign, a negative number is the larger of the two. */
INLINE uint16x8_t canonical(lanes a) {
    const uint16x8_t x = (uint16x8_t)reduce(a);
    return vminq_u16(x, x + NTTRU_Q);
}

INLINE void pack_columns(uint8_t *bytes, const int16_t *c) {
    uint16x8_t word = vdupq_n_u16(0);
    UNROLLED for (size_t i = 0; i < FIELDS; i++) {
        const size_t row = NTTRU_Q_BITS * i / 16;
        const int shift = NTTRU_Q_BITS * i % 16;
        const uint16x8_t field = canonical(vld1q_s16(c + ROW * i));
        word |= field << shift;
        if (shift + NTTRU_Q_BITS >= 16) {
            store_words(bytes + ROW_BYTES * row, word);
            word = field >> (16 - shift);
        }
    }
}

INLINE void unpack_columns(int16_t *c, const uint8_t *bytes) {
    uint16x8_t words[NTTRU_Q_BITS];
    UNROLLED for (size_t row = 0; row < NTTRU_Q_BITS; row++) {
        words[row] = load_words(bytes + ROW_BYTES * row);
    }
    UNROLLED for (size_t i = 0; i < FIELDS; i++) {
        const size_t row = NTTRU_Q_BITS * i / 16;
        const int shift = NTTRU_Q_BITS * i % 16;
        uint16x8_t field = words[row] >> shift;
        if (shift + NTTRU_Q_BITS > 16) {
            field |= words[row + 1] << (16 - shift);
        }
        vst1q_s16(c + ROW * i, (lanes)(field & ((1 << NTTRU_Q_BITS) - 1)));
    }
}

OWN_FRAME void pack_q(uint8_t bytes[NTTRU_Q_BYTES], const poly *a) {
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t lane = 0; lane < ROW; lane += LANES) {
            pack_columns(bytes + NTTRU_Q_BYTES / PARTS * part + 2 * lane,
                         a->c + FIELDS * ROW * part + lane);
        }
    }
}

OWN_FRAME void unpack_q(poly *r, const uint8_t bytes[NTTRU_Q_BYTES]) {
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t lane = 0; lane < ROW; lane += LANES) {
            unpack_columns(r->c + FIELDS * ROW * part + lane,
                           bytes + NTTRU_Q_BYTES / PARTS * part + 2 * lane);
        }
    }
}

OWN_FRAME void pack_3(uint8_t bytes[NTTRU_TERNARY_BYTES], const poly *m) {
    for (size_t row = 0; row < NTTRU_TERNARY_BYTES / ROW_BYTES; row++) {
        for (size_t lane = 0; lane < ROW; lane += LANES) {
            uint16x8_t word = vdupq_n_u16(0x5555); /* adds 1 to each field */
            UNROLLED for (int k = 0; k < 8; k++) {
                word += (uint16x8_t)vld1q_s16(m->c + ROW * (8 * row + (size_t)k) + lane) << 2 * k;
            }
            store_words(bytes + ROW_BYTES * row + 2 * lane, word);
        }
    }
}
