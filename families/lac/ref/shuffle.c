/* SPDX-License-Identifier: MIT */
/* The partial shuffle, without its table. The draws that count are moved to the front of a list,
 * and then each is traced back through the exchanges before it. */
#include "families/lac/shuffle.h"

#include "common/hash/aes256_ctr.h"

#define WEIGHT (2 * LAC_W)
#define STREAM_BLOCKS ((LAC_DRAWS + 15) / 16 * 2)
#define ENTRIES (WEIGHT + LAC_DRAWS)

/* Moves each entry down by the distance in its high half, a bit of that at a time. Entries that are
 * not 0 keep their order, so they never meet. */
static void compact(uint32_t *list) {
    for (unsigned bit = 0; 1 << bit < ENTRIES; bit++) {
        const size_t step = (size_t)1 << bit;
        for (size_t i = step; i < ENTRIES; i++) {
            const uint32_t moving = list[i] & mask_if_bit(list[i], 16 + bit);
            list[i - step] |= moving;
            list[i] ^= moving;
        }
    }
    for (size_t i = 0; i < WEIGHT; i++) {
        list[i] &= 0xffff;
    }
}

/* Runs one pass. Extends the `cursor` draws that have counted so far, and returns their new number.
 * Replaces the seed by that of the next pass. */
static OWN_FRAME uint32_t pass(uint32_t *list, uint32_t cursor, uint8_t *seed) {
    static const uint8_t first_counter[16] = {0};
    uint32_t stream[4 * STREAM_BLOCKS];

    IMPL_AES(stream, STREAM_BLOCKS, seed, first_counter);
    for (size_t i = 0; i < LAC_SEED_BYTES; i++) {
        seed[i] = (uint8_t)(stream[i / 4] >> 8 * (i % 4));
    }
    for (uint32_t i = 0; i < LAC_DRAWS; i++) {
        const uint32_t x = stream[i / 2] >> 16 * (i % 2) & (LAC_N - 1);
        const uint32_t counts = ~mask_if_below(x, cursor) & mask_if_below(cursor, WEIGHT);
        list[WEIGHT + i] = (x | (WEIGHT + i - cursor) << 16) & counts;
        cursor -= counts; /* a mask that is set counts as -1 */
    }
    compact(list);
    return cursor;
}

OWN_FRAME void draw_positions(uint16_t positions[2 * LAC_W], const uint8_t seed[32]) {
    uint32_t list[ENTRIES], cursor = 0, unfinished;
    uint8_t key[LAC_SEED_BYTES];

    for (size_t i = 0; i < LAC_SEED_BYTES; i++) {
        key[i] = (uint8_t)opaque(seed[i]);
    }
    for (size_t i = 0; i < WEIGHT; i++) {
        list[i] = opaque(0);
    }
    do {
        cursor = pass(list, cursor, key);
        unfinished = mask_if_below(cursor, WEIGHT);
        ntru_m4_declassify(&unfinished, sizeof unfinished);
    } while (unfinished);

    /* Exchange i put what was at i in place list[i]. The place that is traced always exceeds i. */
    for (uint32_t j = 0; j < WEIGHT; j++) {
        uint32_t place = list[j];
        for (uint32_t i = j; i-- > 0;) {
            place = choose(mask_if_below(place ^ list[i], 1), i, place);
        }
        positions[j] = (uint16_t)place;
    }
}

OWN_FRAME void small_from_positions(small *s, const uint8_t *positions) {
    for (uint32_t word = 0; word < LAC_N / 32; word++) {
        enum { PLUS, MINUS };
        uint32_t signs[2] = {0, 0};
        for (size_t i = 0; i < WEIGHT; i++) {
            const uint32_t x =
                (positions[2 * i] | (uint32_t)positions[2 * i + 1] << 8) & (LAC_N - 1);
            signs[i >= LAC_W ? MINUS : PLUS] |=
                UINT32_C(1) << (x & 31) & mask_if_equal(x >> 5, word);
        }
        s->nonzero[word] = signs[PLUS] | signs[MINUS];
        s->minus[word] = signs[MINUS];
    }
}

OWN_FRAME void draw_small(small *s, const uint8_t seed[32]) {
    uint16_t positions[WEIGHT];
    uint8_t bytes[LAC_POSITION_BYTES];

    draw_positions(positions, seed);
    for (size_t i = 0; i < WEIGHT; i++) {
        bytes[2 * i] = (uint8_t)positions[i];
        bytes[2 * i + 1] = (uint8_t)(positions[i] >> 8);
    }
    small_from_positions(s, bytes);
}
