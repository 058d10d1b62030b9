/* SPDX-License-Identifier: MIT */
/* The partial shuffle, without its table: the passes over the stream. draws.h has the rest. */
#include "families/lac/shuffle.h"

#include "common/base/unaligned.h"
#include "common/hash/aes256_ctr.h"
#include "draws.h"

#define AES_BLOCKS ((LAC_DRAWS + 15) / 16 * 2)

typedef union {
    uint32_t words[16 * SIFT_BLOCKS];
    uint16_t numbers[32 * SIFT_BLOCKS];
} stream;

static void expand_pass(stream *out, uint8_t *next_seed, const uint8_t *seed) {
    static const uint8_t first_counter[16] = {0};

    IMPL_AES(out->words, AES_BLOCKS, seed, first_counter);
    for (size_t i = 0; i < LAC_SEED_BYTES / 4; i++) {
        store_word(next_seed + 4 * i, opaque(out->words[i]));
    }
}

static uint32_t needs_another_pass(uint32_t cursor) {
    uint32_t unfinished = mask_if_below(cursor, WEIGHT);
    ntru_m4_declassify(&unfinished, sizeof unfinished);
    return unfinished;
}

/* Runs a pass after the first, which is too rare for its speed to matter. Each number goes to the
 * cursor's place and all beyond it, where those that count later overwrite it. */
static uint32_t append_draws(uint16_t *draws, uint32_t cursor, const uint16_t *numbers) {
    for (size_t i = 0; i < LAC_DRAWS; i++) {
        const uint32_t x = numbers[i] & (LAC_N - 1);
        for (uint32_t j = 0; j < WEIGHT; j++) {
            draws[j] = (uint16_t)choose(mask_if_below(j, cursor), draws[j], x);
        }
        cursor += 1 + mask_if_below(x, cursor);
    }
    return cursor;
}

static OWN_FRAME void draw(uint16_t *draws, const uint8_t *seed) {
    stream pass;
    uint8_t next_seed[LAC_SEED_BYTES];

    expand_pass(&pass, next_seed, seed);
    /* Zeros pad the stream safely: the first number always counts, so no 0 after it can. */
    for (size_t i = LAC_DRAWS; i < 32 * SIFT_BLOCKS; i++) {
        pass.numbers[i] = (uint16_t)opaque(0);
    }
    uint32_t cursor = sift_draws(draws, pass.words);
    while (needs_another_pass(cursor)) {
        expand_pass(&pass, next_seed, next_seed);
        cursor = append_draws(draws, cursor, pass.numbers);
    }
}

void draw_positions(uint16_t positions[2 * LAC_W], const uint8_t seed[32]) {
    draw(positions, seed);
    trace_draws(positions);
}

OWN_FRAME void draw_small(small *s, const uint8_t seed[32]) {
    uint16_t draws[WEIGHT];

    draw(draws, seed);
    small_from_draws(s, draws);
}
