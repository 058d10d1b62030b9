/* SPDX-License-Identifier: MIT */
#include "schoolbook.h"

/* The sum of a[i] b[count - 1 - i]. */
static uint32_t diagonal(const uint16_t *a, const uint16_t *b, size_t count) {
    uint32_t sum = 0;
    b += count;
#pragma GCC unroll 8
    for (const uint16_t *end = a + count; a != end;) {
        sum += (uint32_t)*a++ * *--b;
    }
    return sum;
}

uint16_t coefficient(const poly *a, const poly *b, size_t k) {
    if (k >= NTRU_N) {
        __builtin_unreachable();
    }
    const uint32_t wrapped = diagonal(&a->c[k + 1], &b->c[k + 1], NTRU_N - 1 - k);
    return (uint16_t)(diagonal(a->c, b->c, k + 1) + wrapped);
}
