/* SPDX-License-Identifier: MIT */
/* Copying and comparing strings of at least four secret bytes, at any address. The functions go a
 * word at a time, and the last word may overlap the one before. */
#ifndef NTRU_M4_BYTES_H
#define NTRU_M4_BYTES_H

#include "secret.h"
#include "unaligned.h"

/* Hiding each word keeps the compiler from replacing the loop by libc's memcpy. */
static inline void copy_bytes(uint8_t *to, const uint8_t *from, size_t len) {
    for (size_t i = 0; i < len - 4; i += 4) {
        store_word(to + i, opaque(load_word(from + i)));
    }
    store_word(to + len - 4, load_word(from + len - 4));
}

/* Copies if the mask is all ones, and not if it is 0. len is a multiple of 4. */
static inline void copy_if(mask_word mask, uint8_t *to, const uint8_t *from, size_t len) {
    const uint32_t wide = (uint32_t)(signed_mask_word)mask;
    for (size_t i = 0; i < len; i += 4) {
        const uint32_t old = load_word(to + i);
        store_word(to + i, old ^ (opaque(old ^ load_word(from + i)) & wide));
    }
}

/* Clears the outputs of a call that failed. That is too rare to be worth linking libc's memset. */
static inline void zero_bytes(uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        bytes[i] = (uint8_t)opaque(0);
    }
}

/* Returns all ones if the strings differ, and otherwise 0. */
static inline mask_word mask_if_different(const uint8_t *a, const uint8_t *b, size_t len) {
    uint32_t difference = load_word(a + len - 4) ^ load_word(b + len - 4);
    for (size_t i = 0; i < len - 4; i += 4) {
        difference = opaque(difference | (load_word(a + i) ^ load_word(b + i)));
    }
    return mask_if_nonzero((mask_word)(difference | difference >> 16));
}

#endif
