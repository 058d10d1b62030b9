/* SPDX-License-Identifier: MIT */
#include "expand.h"

#include "common/base/secret.h"
#include "common/hash/sha256.h"
#include "impl.h"
#include "libc.h"
#include "table.h"

enum { HASH_BLOCK = 64, DIGEST = 32, COUNTER = 4, LENGTH_FIELD = 8, PAD_START = 0x80 };

static void write_digest(uint8_t *digest, const uint32_t state[8]) {
    for (uint8_t i = 0; i < 8; i++) {
        const uint32_t word = state[i];
        *digest++ = (uint8_t)(word >> 24);
        *digest++ = (uint8_t)(word >> 16);
        *digest++ = (uint8_t)(word >> 8);
        *digest++ = (uint8_t)word;
    }
}

/* Where the last block of a padded message begins. */
static uint8_t last_block(uint8_t len) {
    return (uint8_t)((len + LENGTH_FIELD) & -HASH_BLOCK);
}

/* Adds SHA-256's padding to a message of secret length, which zeros must follow. */
static void pad(uint8_t *message, uint8_t len, uint8_t longest) {
    const size_t starts = last_block(longest) + 1U;
    store_byte(message, longest + 1U, len, PAD_START);
    store_byte(message + HASH_BLOCK - 2, starts, last_block(len), len >> 5);
    store_byte(message + HASH_BLOCK - 1, starts, last_block(len), (uint8_t)(len << 3));
}

/* Each block is replaced by the digest so far, and the one at the message's true end is kept. */
OWN_FRAME void ntru_m4_ees_stream_open(stream *source, uint8_t *area, uint8_t len,
                                       uint8_t longest) {
    uint32_t state[8];
    memcpy(state, ntru_m4_sha256_initial_state, sizeof state);
    pad(area, len, longest);
    for (uint8_t *block = area; block <= area + last_block(longest); block += HASH_BLOCK) {
        IMPL_SHA256(state, block, 1);
        write_digest(block, state);
    }
    for (size_t i = 0; i < DIGEST; i++)
        area[i] = load_byte(area + i, last_block(longest) + 1U, last_block(len));

    memset(area + DIGEST, 0, HASH_BLOCK - DIGEST);
    pad(area, DIGEST + COUNTER, DIGEST + COUNTER);
    /* The members are set one by one, since copying a whole struct would read stale padding. */
    source->area = area;
    source->unread = 0;
    source->counter = 0;
}

OWN_FRAME static void refill(stream *source) {
    uint8_t *const block = source->area;
    uint32_t state[8];
    memcpy(state, ntru_m4_sha256_initial_state, sizeof state);
    block[DIGEST + COUNTER - 2] = (uint8_t)(source->counter >> 8);
    block[DIGEST + COUNTER - 1] = (uint8_t)source->counter++;
    IMPL_SHA256(state, block, 1);
    write_digest(block + HASH_BLOCK, state);
    source->unread = DIGEST;
}

void ntru_m4_ees_stream_read(stream *source, uint8_t *out, uint8_t len) {
    const uint8_t *const end = source->area + STREAM_AREA;
    for (; len > 0; len--) {
        if (source->unread == 0)
            refill(source);
        *out++ = *(end - source->unread--);
    }
}
