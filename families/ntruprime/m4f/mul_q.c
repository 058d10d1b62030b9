/* SPDX-License-Identifier: MIT */
/* The product mod q: the plain product is computed on 16 cosets, and then folded. */
#include "families/ntruprime/ring.h"
#include "families/ntruprime/thumb/fold.h"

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
