/* SPDX-License-Identifier: MIT */
#include "families/ntruprime/ring.h"
#include "schoolbook.h"

OWN_FRAME void mul_mod3(small *a, const small *b) {
    int32_t sums[2 * PRIME_P];
    poly wide;

    for (size_t i = 0; i < PRIME_P; i++) {
        wide.c[i] = (int16_t)a->c[i];
    }
    schoolbook(sums, &wide, b);
    for (size_t i = 0; i < PRIME_P; i++) {
        a->c[i] = (int8_t)centred_3(sums[i]);
    }
}
