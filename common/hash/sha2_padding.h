/* SPDX-License-Identifier: MIT */
/* What SHA-256 and SHA-512 do around their cores (FIPS 180-4, 5.1). The file that includes this
 * defines the type sha2_word. */
#ifndef NTRU_M4_SHA2_PADDING_H
#define NTRU_M4_SHA2_PADDING_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/secret.h"
#include "common/base/unaligned.h"

#define WORD sizeof(sha2_word)
#define BLOCK (16 * WORD)
#define LENGTH_FIELD (2 * WORD)
#define PAD_START 0x80

typedef struct {
    sha2_word words[8];
} sha2_state;

typedef void sha2_core(sha2_word state[8], const uint8_t *blocks, size_t count);

static inline void store_big_endian(uint8_t *to, uint32_t value) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    value = __builtin_bswap32(value);
#endif
    store_word(to, value);
}

/* This stands in for memcpy, which in some C libraries goes byte by byte, at least where the
 * addresses are odd. */
OWN_FRAME static void copy(uint8_t *to, const uint8_t *from, size_t len) {
#pragma GCC unroll 1
    for (size_t left = len / 16; left > 0; left--, from += 16, to += 16) {
        const uint32_t a = load_word(from), b = load_word(from + 4);
        const uint32_t c = load_word(from + 8), d = load_word(from + 12);
        store_word(to, a), store_word(to + 4, b), store_word(to + 8, c), store_word(to + 12, d);
    }
#pragma GCC unroll 1
    for (size_t left = len % 16 / 4; left > 0; left--, from += 4, to += 4)
        store_word(to, opaque(load_word(from)));
#pragma GCC unroll 1
    for (size_t left = len % 4; left > 0; left--)
        *to++ = (uint8_t)opaque(*from++);
}

/* Zeroes a block. If the compiler could see the zero, it would call memset. */
static void clear(uint32_t block[BLOCK / 4]) {
    const uint32_t zero = opaque(0);
#pragma GCC unroll 32
    for (size_t i = 0; i < BLOCK / 4; i++)
        block[i] = zero;
}

static inline __attribute__((always_inline)) void
sha2_hash(sha2_core *core, const sha2_state *initial, uint8_t *digest, const uint8_t *head,
          size_t head_len, const uint8_t *tail, size_t tail_len) {
    const uint64_t bits = 8 * ((uint64_t)head_len + tail_len);
    sha2_state state = *initial;
    uint32_t words[BLOCK / 4];
    uint8_t *const block = (uint8_t *)words;

    /* Only the block where the parts meet and the last are copied. The core reads the others where
     * they lie. */
    if (head_len >= BLOCK) {
        core(state.words, head, head_len / BLOCK);
        head += head_len - head_len % BLOCK;
        head_len %= BLOCK;
    }
    if (head_len > 0 && tail_len >= BLOCK - head_len) {
        const size_t rest = BLOCK - head_len;
        copy(block, head, head_len);
        copy(block + head_len, tail, rest);
        core(state.words, block, 1);
        tail += rest;
        tail_len -= rest;
        head_len = 0;
    }
    if (tail_len >= BLOCK) {
        core(state.words, tail, tail_len / BLOCK);
        tail += tail_len - tail_len % BLOCK;
        tail_len %= BLOCK;
    }

    clear(words);
    if (head_len > 0)
        copy(block, head, head_len);
    copy(block + head_len, tail, tail_len);
    block[head_len + tail_len] = PAD_START;
    if (head_len + tail_len >= BLOCK - LENGTH_FIELD) {
        core(state.words, block, 1);
        clear(words);
    }
    store_big_endian(block + BLOCK - 8, (uint32_t)(bits >> 32));
    store_big_endian(block + BLOCK - 4, (uint32_t)bits);
    core(state.words, block, 1);

#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        if (WORD > 4)
            store_big_endian(digest + WORD * i, (uint32_t)(state.words[i] >> 8 * (WORD - 4)));
        store_big_endian(digest + WORD * i + WORD - 4, (uint32_t)state.words[i]);
    }
}

#endif
