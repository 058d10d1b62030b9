/* SPDX-License-Identifier: MIT */
/* The product mod q: the plain product is computed on 16 cosets, and then folded. */
#include "common/arith/thumb/simd.h"
#include "common/base/unaligned.h"
#include "families/ntruprime/ring.h"
#include "rows.h"

/* Centres both halves of x mod q: x / q wraps to the remainder's fraction, which is scaled back. */
SIMD_FUNCTION centred_halves(uint32_t x) {
    uint32_t low;
    __asm__("smulwb %0, %2, %1\n\tsmulwt %1, %2, %1\n\t"
            "smlabb %0, %0, %3, %4\n\tsmlabb %1, %1, %3, %4"
            : "=&r"(low), "+&r"(x)
            : "r"((uint32_t)FRACTION_OF_Q), "r"(PRIME_Q), "r"(1 << 15));
    return high_halves(low, x);
}

/* x^p = x + 1, so coefficient i gains those at p + i and p + i - 1. */
static OWN_FRAME void fold(poly *a, long_poly *whole) {
    const int32_t last = whole->c[PRIME_P - 1] + whole->c[2 * PRIME_P - 2];
    whole->c[PRIME_P - 1] = 0;

    const uint32_t *high = &whole->words[PRIME_P / 2];
#pragma GCC unroll 2
    for (size_t i = 0; i < PRIME_P / 2; i++) {
        const uint32_t moved = load_word((const uint8_t *)&high[i] + 2);
        a->words[i] = centred_halves(add_halves(add_halves(whole->words[i], high[i]), moved));
    }
    a->c[PRIME_P - 1] = (int16_t)centred_q(last);
}

/* Unrolled, the loops over the cosets would spill their addresses, and outgrow the wipe. */
static void split_all(long_poly *a) {
#pragma GCC unroll 1
    for (size_t j = 0; j < 16; j++) {
        split_row(&a->rows[j], &a->rows[j], cosets[j].split);
    }
}

/* Each kernel does all the cosets before the next begins, and so stays in the flash cache. */
static OWN_FRAME void mul_each(poly *a, size_t count, const small *s) {
    long_poly left, right;

    evaluate_small(right.rows, s, evaluation);
    split_all(&right);
    for (size_t i = 0; i < count; i++) {
        evaluate(left.rows, &a[i], evaluation);
        split_all(&left);
        mul_blocks(left.rows, right.rows, roots, 16);
#pragma GCC unroll 1
        for (size_t j = 0; j < 16; j++) {
            join_row(&left.rows[j], &left.rows[j], cosets[j].join);
        }
        interpolate(left.rows, interpolation);
        fold(&a[i], &left);
    }
}

void mul_small(poly *a, const small *s) {
    mul_each(a, 1, s);
}

void mul_small_twice(poly a[2], const small *s) {
    mul_each(a, 2, s);
}
