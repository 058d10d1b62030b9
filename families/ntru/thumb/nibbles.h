/* SPDX-License-Identifier: MIT */
/* These move eight digits mod 2 between two words of bytes and one word of nibbles. */
#ifndef NTRU_NIBBLES_H
#define NTRU_NIBBLES_H

#include "common/arith/thumb/simd.h"
#include "families/ntru/poly.h"

SIMD_FUNCTION eight_nibbles(uint32_t low, uint32_t high) {
    const uint32_t even = low_halves(low, high), odd = high_halves(low, high);
    return ((even | even >> 4) & 0x00ff00ff) | ((odd | odd >> 4) & 0x00ff00ff) << 8;
}

static inline void from_nibbles(uint32_t *bytes, uint32_t nibbles) {
    const uint32_t mask = in_register(0x00ff00ff);
    uint32_t even = nibbles & mask, odd = nibbles >> 8 & mask;
    even = (even | even << 4) & EACH_BYTE(1);
    odd = (odd | odd << 4) & EACH_BYTE(1);
    bytes[0] = low_halves(even, odd);
    bytes[1] = high_halves(even, odd);
}

#endif
