/* SPDX-License-Identifier: MIT */
/* From a plain product to its remainder mod x^p - x - 1. */
#ifndef NTRUPRIME_FOLD_H
#define NTRUPRIME_FOLD_H

#include "common/arith/thumb/simd.h"
#include "common/base/unaligned.h"
#include "rows.h"
#include "unroll.h"

/* Centres both halves of x mod q: x / q wraps to the remainder's fraction, which is scaled back. */
SIMD_FUNCTION centred_halves(uint32_t x) {
    uint32_t low;
    __asm__("smulwb %0, %2, %1\n\tsmulwt %1, %2, %1\n\t"
            "smlabb %0, %0, %3, %4\n\tsmlabb %1, %1, %3, %4"
            : "=&r"(low), "+&r"(x)
            : "r"((uint32_t)FRACTION_OF_Q), "r"(PRIME_Q), "r"(1 << 15));
    return high_halves(low, x);
}

/* x^p = x + 1, so coefficient i gains those at p + i and p + i - 1. `a` may be whole->low. */
static OWN_FRAME void fold(poly *a, long_poly *whole) {
    const int32_t last = whole->c[PRIME_P - 1] + whole->c[2 * PRIME_P - 2];
    whole->c[PRIME_P - 1] = 0;

    const uint32_t *high = &whole->words[PRIME_P / 2];
    UNROLL(2)
    for (size_t i = 0; i < PRIME_P / 2; i++) {
        const uint32_t moved = load_word((const uint8_t *)&high[i] + 2);
        a->words[i] = centred_halves(add_halves(add_halves(whole->words[i], high[i]), moved));
    }
    a->c[PRIME_P - 1] = (int16_t)centred_q(last);
}

#endif
