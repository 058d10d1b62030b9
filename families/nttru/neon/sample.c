/* SPDX-License-Identifier: MIT */
/* The table of Short fits in one register, where TBL looks it up without touching memory. */
#include "families/nttru/sample.h"

#include "lanes.h"

INLINE void store_widened(int16_t *c, int8x16_t values) {
    vst1q_s16(c, vmovl_s8(vget_low_s8(values)));
    vst1q_s16(c + LANES, vmovl_high_s8(values));
}

OWN_FRAME void sample_short(poly *r, const uint32_t words[NTTRU_SAMPLE_WORDS]) {
    const int8x16_t table = {0, 1, 0, 1, 0, -1, -1, -1, -1, -1, 1, 0, 1, 0, 1, 0};

    for (size_t i = 0; i < NTTRU_SAMPLE_WORDS; i += 4) {
        const uint8x16_t bytes = (uint8x16_t)vld1q_u32(words + i);
        const int8x16_t even = vqtbl1q_s8(table, bytes & 15), odd = vqtbl1q_s8(table, bytes >> 4);
        store_widened(r->c + 8 * i, vzip1q_s8(even, odd));
        store_widened(r->c + 8 * i + 16, vzip2q_s8(even, odd));
    }
}
