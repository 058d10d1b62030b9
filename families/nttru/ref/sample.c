/* SPDX-License-Identifier: MIT */
#include "families/nttru/sample.h"

/* The table is a Boolean formula of a half-byte's bits, worked out for eight of them at once. */
void sample_short(poly *r, const uint32_t words[NTTRU_SAMPLE_WORDS]) {
    const uint32_t ones = 0x11111111;

    for (size_t i = 0; i < NTTRU_SAMPLE_WORDS; i++) {
        const uint32_t b0 = words[i], b1 = b0 >> 1, b2 = b0 >> 2, b3 = b0 >> 3;
        const uint32_t plus = (~b3 & ~b2 & b0) | (b3 & (b2 | b1) & ~b0);  /* 1, 3; 10, 12, 14 */
        const uint32_t minus = (~b3 & b2 & (b1 | b0)) | (b3 & ~b2 & ~b1); /* 5, 6, 7; 8, 9 */
        uint32_t digits = ones + (plus & ones) - (minus & ones);

        for (size_t k = 0; k < 8; k++, digits >>= 4) {
            r->c[8 * i + k] = (int16_t)((int32_t)(digits & 3) - 1);
        }
    }
}
