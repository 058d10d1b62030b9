/* SPDX-License-Identifier: MIT */
/* The steps that go coefficient by coefficient, in portable C. */
#include "families/lac/coefficients.h"

/* The coefficient of e, from 0 to 250. */
static uint32_t error_at(const small *e, size_t i) {
    return mod_q((uint32_t)(small_coefficient(e, i) + LAC_Q));
}

void add_small(uint8_t *r, const small *e) {
    for (size_t i = 0; i < LAC_N; i++) {
        r[i] = (uint8_t)mod_q(r[i] + error_at(e, i));
    }
}

/* The sum of the error and the bit wraps at 256, not at 251. */
static uint32_t top(const uint8_t *shared, const small *e, const uint8_t *codeword, size_t i) {
    const size_t place = i < LAC_CODE_BITS ? i : i - LAC_CODE_BITS;
    const uint32_t step = LAC_HALF & mask_if_bit(codeword[place / 8], place % 8);
    return mod_q(shared[i] + ((error_at(e, i) + step) & 255)) >> 4;
}

void hide_codeword(uint8_t *tops, const uint8_t *shared, const small *e, const uint8_t *codeword) {
    for (size_t i = 0; i < LAC_CODE_BITS; i++) {
        const uint32_t low = top(shared, e, codeword, 2 * i);
        tops[i] = (uint8_t)(low | top(shared, e, codeword, 2 * i + 1) << 4);
    }
}

/* How far coefficient i is from hiding a 1. */
static uint32_t distance(const uint8_t *shared, const uint8_t *tops, size_t i) {
    const uint32_t middle = 16 * ((uint32_t)tops[i / 2] >> 4 * (i % 2) & 15) + 8;
    const uint32_t offset = mod_q(middle + LAC_Q - shared[i]) - LAC_HALF;
    return negate_if(mask_if_negative(offset), offset);
}

void reveal_codeword(uint8_t *codeword, const uint8_t *shared, const uint8_t *tops) {
    for (size_t byte = 0; byte < LAC_CODE_BYTES; byte++) {
        uint32_t bits = 0;
        for (size_t i = 8 * byte; i < 8 * byte + 8; i++) {
            const uint32_t sum =
                distance(shared, tops, i) + distance(shared, tops, i + LAC_CODE_BITS);
            bits |= mask_if_below(sum, LAC_HALF + 1) & 1U << i % 8;
        }
        codeword[byte] = (uint8_t)bits;
    }
}
