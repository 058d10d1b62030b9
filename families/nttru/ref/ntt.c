/* SPDX-License-Identifier: MIT */
/* The transform of Lyubashevsky and Seiler, "NTTRU: Truly Fast NTRU Using NTT": one layer that
 * splits the trinomial, then seven of radix 2. field.h describes the tree. */
#include "families/nttru/ring.h"
#include "field.h"

#define HALF (NTTRU_N / 2)

/* Splits a layer of so many nodes, each of 2 half coefficients. The tree numbers them from `nodes`.
 * A bound B on the coefficients grows to 1.06 B + q / 2. */
static inline void split_layer(poly *a, size_t nodes, size_t half) {
    for (size_t k = 0; k < nodes; k++) {
        const int32_t root = roots[nodes + k];
        int16_t *low = a->c + 2 * half * k, *high = low + half;
        for (size_t i = 0; i < half; i++) {
            const int16_t product = montgomery(high[i] * root);
            high[i] = (int16_t)(low[i] - product);
            low[i] = (int16_t)(low[i] + product);
        }
    }
}

void ntt(poly *a) {
    int16_t *low = a->c, *high = a->c + HALF;

    for (size_t i = 0; i < HALF; i++) {
        const int16_t product = montgomery(high[i] * roots[1]);
        high[i] = (int16_t)(low[i] + high[i] - product);
        low[i] = (int16_t)(low[i] + product);
    }
    for (size_t node = 2, half = HALF / 2; half > 3; node *= 2, half /= 2) {
        split_layer(a, node, half);
    }
    /* Seven layers stay below 32200, which leaves no room for the eighth. */
    for (size_t i = 0; i < NTTRU_N; i++) {
        a->c[i] = centred_q(a->c[i]);
    }
    split_layer(a, CUBICS / 2, 3);
}

typedef enum { KEEP_SUMS, REDUCE_SUMS } sum_policy;

/* Undoes split_layer, but for a factor of 2. A bound doubles, unless the sums are reduced: then
 * anything below 2^14 comes out below 5800. */
static inline void join_layer(poly *a, size_t nodes, size_t half, sum_policy sums) {
    for (size_t k = 0; k < nodes; k++) {
        const int32_t root = inverse_roots[nodes + k];
        int16_t *low = a->c + 2 * half * k, *high = low + half;
        for (size_t i = 0; i < half; i++) {
            const int32_t sum = low[i] + high[i], difference = low[i] - high[i];
            low[i] = (int16_t)(sums == REDUCE_SUMS ? centred_q(sum) : sum);
            high[i] = montgomery(difference * root);
        }
    }
}

void inverse_ntt(poly *a) {
    int16_t *low = a->c, *high = a->c + HALF;

    for (size_t node = CUBICS / 2, half = 3; node > 2; node /= 4, half *= 4) {
        join_layer(a, node, half, KEEP_SUMS);
        join_layer(a, node / 2, 2 * half, REDUCE_SUMS);
    }
    join_layer(a, 2, HALF / 2, KEEP_SUMS);
    /* With z = roots[1], the halves are u = l + z h and v = l + (1 - z) h. So
     * l = ((z - 1) u + z v) / (2z - 1), and h = (u - v) / (2z - 1). */
    for (size_t i = 0; i < HALF; i++) {
        const int32_t u = low[i], v = high[i];
        low[i] = montgomery(u * last_factors[0] + v * last_factors[1]);
        high[i] = montgomery((u - v) * last_factors[2]);
    }
}
