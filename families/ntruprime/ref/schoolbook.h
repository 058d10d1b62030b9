/* SPDX-License-Identifier: MIT */
/* The product over the integers, from which both modular ones come. */
#ifndef NTRUPRIME_SCHOOLBOOK_H
#define NTRUPRIME_SCHOOLBOOK_H

#include "families/ntruprime/poly.h"

/* sums = a s mod x^p - x - 1. No sum exceeds 2p times the largest coefficient of a. */
static inline void schoolbook(int32_t sums[2 * PRIME_P], const poly *a, const small *s) {
    for (size_t i = 0; i < 2 * (size_t)PRIME_P; i++) {
        int32_t sum = 0;
        for (size_t j = i < PRIME_P ? 0 : i - PRIME_P + 1; j <= i && j < PRIME_P; j++) {
            sum += a->c[j] * s->c[i - j];
        }
        sums[i] = sum;
    }
    for (size_t i = 0; i < PRIME_P - 1; i++) {
        sums[i] += sums[PRIME_P + i];
        sums[i + 1] += sums[PRIME_P + i];
    }
}

#endif
