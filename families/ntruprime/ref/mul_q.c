/* SPDX-License-Identifier: MIT */
#include "families/ntruprime/ring.h"
#include "schoolbook.h"

OWN_FRAME void mul_small(poly *a, const small *s) {
    int32_t sums[2 * PRIME_P];

    schoolbook(sums, a, s);
    for (size_t i = 0; i < PRIME_P; i++) {
        a->c[i] = (int16_t)centred_q(sums[i]);
    }
}

void mul_small_twice(poly a[2], const small *s) {
    mul_small(&a[0], s);
    mul_small(&a[1], s);
}
