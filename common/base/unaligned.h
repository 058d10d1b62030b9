/* SPDX-License-Identifier: MIT */
/* Words at any address, in the CPU's byte order. A Cortex-M4 does each in one instruction, and the
 * compiler takes them byte by byte where the CPU or -mno-unaligned-access demands it. */
#ifndef NTRU_M4_UNALIGNED_H
#define NTRU_M4_UNALIGNED_H

#include <stdint.h>

#include "architecture.h" /* refuses -fpack-struct, in a build that is not ours too */

typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} unaligned_word;

static inline uint32_t load_word(const uint8_t *from) {
    return ((const unaligned_word *)from)->value;
}

static inline void store_word(uint8_t *to, uint32_t value) {
    *(unaligned_word *)to = (unaligned_word){value};
}

#endif
