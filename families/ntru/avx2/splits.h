/* SPDX-License-Identifier: MIT */
/* Two ways to trade a Toeplitz product r_i = sum of t_(i - j + k - 1) v_j, of k blocks a side, for
 * 2k - 1 products of single blocks. Each has three linear maps: of t, of v, and of the products.
 * They work mod 2^16, on each lane alone. */
#ifndef NTRU_AVX2_SPLITS_H
#define NTRU_AVX2_SPLITS_H

#include "operands.h"

/* Karatsuba's split, which is exact. */
INLINE void matrix2(lanes m[3], lanes t0, lanes t1, lanes t2) {
    m[0] = t1 - t0;
    m[1] = t1;
    m[2] = t2 - t1;
}

INLINE void vector2(lanes e[3], lanes v0, lanes v1) {
    e[0] = v1;
    e[1] = v0 + v1;
    e[2] = v0;
}

INLINE void result2(lanes *r0, lanes *r1, lanes p0, lanes p1, lanes p2) {
    *r0 = p1 - p0;
    *r1 = p1 + p2;
}

/* Toom's split at 0, 1, -1, 2 and infinity. It gives 2r, and so costs the top bit. */
INLINE void matrix3(lanes m[5], const lanes t[5]) {
    const uint16_t one_third = 43691; /* 3 * 43691 = 2^17 + 1 */
    const lanes d0 = t[2] - t[0], d1 = t[3] - t[1], d2 = t[4] - t[2];
    m[0] = d1 - (d0 + d0);
    m[1] = t[2] + t[1] - d1;
    m[3] = d1 * one_third;
    m[2] = t[2] - t[1] - m[3];
    m[4] = d2 - (d1 + d1);
}

INLINE void vector3(lanes e[5], lanes v0, lanes v1, lanes v2) {
    const lanes even = v0 + v2;
    e[0] = v2;
    e[1] = even + v1;
    e[2] = even - v1;
    e[3] = (e[1] + v0) * 2 - v2;
    e[4] = v0;
}

INLINE void result3(lanes *r0, lanes *r1, lanes *r2, const lanes p[5]) {
    const lanes even = p[1] + p[2], odd = p[1] - p[2], twice = p[3] + p[3];
    const lanes first = even + p[0] + p[3], last = even + (twice + p[4]) * 2;
    *r0 = first;
    *r1 = odd + twice;
    *r2 = last;
}

#endif
