/* SPDX-License-Identifier: MIT */
/* The product by the schoolbook method. */
#include "families/lac/ring.h"

OWN_FRAME void mul_small(uint8_t *r, const uint8_t *a, const small *s) {
    uint8_t reversed[LAC_N];
    int8_t wrapped[2 * LAC_N]; /* -s, then s, since x^n = -1 */

    for (size_t i = 0; i < LAC_N; i++) {
        const int32_t coefficient = small_coefficient(s, i);
        reversed[i] = a[LAC_N - 1 - i];
        wrapped[i] = (int8_t)-coefficient;
        wrapped[LAC_N + i] = (int8_t)coefficient;
    }
    for (size_t k = 0; k < LAC_N; k++) {
        int32_t sum = 4 * LAC_W * LAC_Q; /* keeps the sum positive, and below 2^19 */
#pragma GCC unroll 8
        for (size_t i = 0; i < LAC_N; i++) {
            sum += reversed[i] * wrapped[k + 1 + i];
        }
        r[k] = (uint8_t)mod_q((uint32_t)((sum >> 8) * (256 - LAC_Q) + (sum & 255)));
    }
}
