/* SPDX-License-Identifier: MIT */
#include "bit_string.h"

static uint16_t low_ones(uint8_t width) {
    return (uint16_t)(0xffffU >> (16 - width));
}

void ntru_m4_ees_pack(uint8_t *bytes, const uint16_t *values, size_t count, uint8_t width) {
    const uint16_t field = low_ones(width);
    uint32_t window = 0;
    uint8_t held = 0;
    for (; count > 0; count--) {
        window = window << width | (*values++ & field);
        for (held = (uint8_t)(held + width); held >= 8; held = (uint8_t)(held - 8))
            *bytes++ = (uint8_t)(window >> (held - 8));
    }
    if (held > 0)
        *bytes = (uint8_t)((uint8_t)window << (8 - held));
}

void ntru_m4_ees_unpack(uint16_t *values, const uint8_t *bytes, size_t count, uint8_t width) {
    uint32_t window = 0;
    const uint16_t field = low_ones(width);
    uint8_t held = 0;
    for (; count > 0; count--) {
        for (; held < width; held = (uint8_t)(held + 8))
            window = window << 8 | *bytes++;
        held = (uint8_t)(held - width);
        *values++ = (uint16_t)(window >> held) & field;
    }
}
