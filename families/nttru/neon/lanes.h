/* SPDX-License-Identifier: MIT */
/* Arithmetic mod q on eight lanes of 16 bits, and the order of transformed values.
 *
 * The order is that of the packed format. Each group of 96 values is 6 rows of 16, and a column
 * holds two neighbouring triples: rows 0 to 2 are mod X^3 - z, and rows 3 to 5 mod X^3 + z. A row
 * is two vectors, so a group is two blocks of 48 values, side by side. There is no scale factor,
 * and no size exceeds MAX_TRANSFORMED. */
#ifndef NTTRU_NEON_LANES_H
#define NTTRU_NEON_LANES_H

#include <arm_neon.h>

#include "families/nttru/poly.h"
#include "plan.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

#define Q_INVERSE (-7679) /* mod 2^16 */
#define LANES 8
#define ROW 16
#define GROUP 96
#define GROUPS 8
#define BLOCK 48
#define BLOCKS 16

typedef int16x8_t lanes;

typedef struct {
    lanes factor;
    lanes quotient; /* factor * 2^15 / q, rounded */
} twiddle;

/* Entry k < 16 splits node k of the tree, whose halves are nodes 2k and 2k + 1. Four entries for
 * each block follow, one for each of its layers; the last of them is z. */
#define TWIDDLES (BLOCKS + 4 * BLOCKS)
extern const twiddle PRIVATE(forward_twiddles)[TWIDDLES] __attribute__((visibility("hidden")));
extern const twiddle PRIVATE(inverse_twiddles)[TWIDDLES] __attribute__((visibility("hidden")));

INLINE size_t block_twiddle(size_t block, size_t layer) {
    return BLOCKS + 4 * block + layer;
}

INLINE lanes modulus(void) {
    return vdupq_n_s16(NTTRU_Q);
}

/* a b and a - b m, mod 2^16. GCC's signed intrinsics are plain C, in which they must not wrap. */
INLINE lanes wrapping_product(lanes a, lanes b) {
    return (lanes)vmulq_u16((uint16x8_t)a, (uint16x8_t)b);
}

INLINE lanes less_multiple(lanes a, lanes b, lanes m) {
    return (lanes)vmlsq_u16((uint16x8_t)a, (uint16x8_t)b, (uint16x8_t)m);
}

/* Barrett's multiplication. The result's size is at most q/2 + q |a| / 2^16. */
INLINE lanes times(lanes a, twiddle w) {
    return less_multiple(wrapping_product(a, w.factor), vqrdmulhq_s16(a, w.quotient), modulus());
}

/* Reduces a to a size below q, with a / 2^13 as an estimate of the quotient. */
INLINE lanes reduce(lanes a) {
    return less_multiple(a, vrshrq_n_s16(a, 13), modulus());
}

#endif
