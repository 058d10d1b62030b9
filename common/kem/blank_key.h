/* SPDX-License-Identifier: MIT */
/* Finds a blank public key. Nobody made such a key, and anyone can open what is sent under it. */
#ifndef NTRU_M4_BLANK_KEY_H
#define NTRU_M4_BLANK_KEY_H

#include <stddef.h>

#include "common/base/mask.h"
#include "common/base/unaligned.h"

/* Returns whether all the bytes are 00, as a failed keypair leaves them, or all are ff, as in
 * erased flash. `len` is at least 32. */
static inline int is_blank(const uint8_t *key, size_t len) {
    const uint8_t *const middle = key + len / 2;
    const uint32_t fill = 0 - (uint32_t)(*middle >> 7);

    /* Sixteen bytes settle it for any real key, so every such key takes the same short path. */
    uint32_t difference = 0;
    for (size_t i = 0; i < 16; i += 4) {
        difference = opaque(difference | (load_word(middle + i) ^ fill));
    }
    for (size_t i = 0; i < len && !difference; i++) {
        difference = key[i] ^ (fill & 0xff);
    }
    return !difference;
}

#endif
