/* SPDX-License-Identifier: MIT */
/* The schoolbook product, in which the zeros of the sparse operand take their turns too, so that no
 * address follows from an index. A pass takes a block of its coefficients. */
#include "common/base/mask.h"
#include "common/base/secret.h"
#include "families/ntruencrypt/kernels.h"
#include "families/ntruencrypt/libc.h"

/* The sparse operand's coefficient at a public place. A set mask counts as -1. */
static uint16_t coefficient_at(mask_word place, const uint16_t *indices, uint8_t weight) {
    mask_word sum = 0;
    for (size_t i = 0; i < weight; i++)
        sum += mask_if_equal(indices[weight + i], place) - mask_if_equal(indices[i], place);
    return (uint16_t)sum;
}

/* result[k] += the sum of factors[i] * dense[k + i] over a block, for each k below `count`. */
OWN_FRAME static void add_terms(uint16_t *restrict result, const uint16_t *restrict dense,
                                const uint16_t *restrict factors, size_t count) {
    for (size_t k = 0; k < count; k++) {
        unsigned sum = result[k];
#pragma GCC unroll 8
        for (size_t i = 0; i < BLOCK; i++)
            sum += (unsigned)factors[i] * dense[k + i];
        result[k] = (uint16_t)sum;
    }
}

OWN_FRAME void ntru_m4_ees_convolve(uint16_t *result, uint16_t *dense, const uint16_t *indices,
                                    uint8_t weight, uint16_t n, bool adds) {
    for (size_t i = 0; i < PAD; i++)
        dense[n + i] = dense[i];
    if (!adds)
        memset(result, 0, n * sizeof *result);

    /* The block's places run down from `top`. One that wraps below 0 equals no index. */
    for (uint16_t top = (n - 1U) % BLOCK; top < n; top += BLOCK) {
        uint16_t factors[BLOCK];
        for (mask_word i = 0; i < BLOCK; i++)
            factors[i] = coefficient_at(opaque_word(top - i), indices, weight);
        add_terms(result + top, dense, factors, (size_t)n - top);
        add_terms(result, dense + n - top, factors, top);
    }
}
