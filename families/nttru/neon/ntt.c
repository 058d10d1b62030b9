/* SPDX-License-Identifier: MIT */
/* The transform and its inverse, each in two passes of four layers that stay in registers, after
 * Zhang, Zheng and Zhao, "Efficient NTTRU Implementation on ARMv8". gen_table/nttru/neon.py proves
 * that the few reductions suffice.
 *
 * Layers 0 to 3 work on columns: one vector from each block. Layers 4 to 7 work on the six vectors
 * of a block, always the first three against the last three. A shuffle between layers brings the
 * next partners there, and the third shuffle leaves the order of lanes.h. */
#include "families/nttru/ring.h"
#include "lanes.h"

INLINE void split(lanes *a, lanes *b, twiddle w, size_t layer) {
    const lanes kept = FORWARD_REDUCES >> layer & 1 ? reduce(*a) : *a;
    const lanes product = times(*b, w);
    *a = vaddq_s16(kept, product);
    *b = vsubq_s16(kept, product);
}

INLINE void join(lanes *a, lanes *b, twiddle w, size_t layer) {
    const lanes sum = vaddq_s16(*a, *b);
    *b = times(vsubq_s16(*a, *b), w);
    *a = INVERSE_REDUCES >> layer & 1 ? reduce(sum) : sum;
}

/* Layer 0 splits by X^384 - w and X^384 - (1 - w). Small inputs need no reduction. */
INLINE void split_first(lanes *a, lanes *b, twiddle w) {
    const lanes product = vmulq_s16(*b, w.factor);
    *b = vsubq_s16(vaddq_s16(*a, *b), product);
    *a = vaddq_s16(*a, product);
}

/* Undoes split_first, and all scaling: w[0] is half the scale, and w[1] that over 2w - 1. */
INLINE void join_first(lanes *a, lanes *b, const twiddle w[2]) {
    const lanes half = times(vsubq_s16(*a, *b), w[1]);
    *a = reduce(vsubq_s16(times(vaddq_s16(*a, *b), w[0]), half));
    *b = reduce(vaddq_s16(half, half));
}

/* Transposes 2x2 matrices of 4, 2 or 1 lanes, for step 0, 1 or 2. */
INLINE void transpose(lanes *x, lanes *y, lanes a, lanes b, size_t step) {
    if (step == 0) {
        *x = (lanes)vtrn1q_s64((int64x2_t)a, (int64x2_t)b);
        *y = (lanes)vtrn2q_s64((int64x2_t)a, (int64x2_t)b);
    } else if (step == 1) {
        *x = (lanes)vtrn1q_s32((int32x4_t)a, (int32x4_t)b);
        *y = (lanes)vtrn2q_s32((int32x4_t)a, (int32x4_t)b);
    } else {
        *x = vtrn1q_s16(a, b);
        *y = vtrn2q_s16(a, b);
    }
}

typedef struct {
    lanes v[6];
} block;

INLINE block shuffle(block a, size_t step) {
    block r;
    UNROLLED for (size_t i = 0; i < 3; i++) {
        transpose(&r.v[2 * i], &r.v[2 * i + 1], a.v[i], a.v[i + 3], step);
    }
    return r;
}

INLINE block unshuffle(block a, size_t step) {
    block r;
    UNROLLED for (size_t i = 0; i < 3; i++) {
        transpose(&r.v[i], &r.v[i + 3], a.v[2 * i], a.v[2 * i + 1], step);
    }
    return r;
}

INLINE void load(lanes *v, size_t count, const int16_t *c, size_t stride) {
    UNROLLED for (size_t i = 0; i < count; i++) {
        v[i] = vld1q_s16(c + i * stride);
    }
}

INLINE void store(int16_t *c, size_t stride, const lanes *v, size_t count) {
    UNROLLED for (size_t i = 0; i < count; i++) {
        vst1q_s16(c + i * stride, v[i]);
    }
}

/* Where a layer's butterfly i finds its first operand, if the second is `distance` further on. */
INLINE size_t first_operand(size_t i, size_t distance) {
    return i + (i & (0 - distance));
}

INLINE void split_column(int16_t *c, const twiddle *w) {
    lanes v[BLOCKS];
    load(v, BLOCKS, c, BLOCK);
    UNROLLED for (size_t i = 0; i < 8; i++) {
        split_first(&v[i], &v[i + 8], w[1]);
    }
    UNROLLED for (size_t layer = 1; layer < 4; layer++) {
        UNROLLED for (size_t i = 0; i < 8; i++) {
            lanes *a = &v[first_operand(i, 8U >> layer)];
            split(a, a + (8 >> layer), w[(8 + i) >> (3 - layer)], layer);
        }
    }
    store(c, BLOCK, v, BLOCKS);
}

INLINE void join_column(int16_t *c, const twiddle *w) {
    lanes v[BLOCKS];
    load(v, BLOCKS, c, BLOCK);
    UNROLLED for (size_t layer = 3; layer > 0; layer--) {
        UNROLLED for (size_t i = 0; i < 8; i++) {
            lanes *a = &v[first_operand(i, 8U >> layer)];
            join(a, a + (8 >> layer), w[(8 + i) >> (3 - layer)], layer);
        }
    }
    UNROLLED for (size_t i = 0; i < 8; i++) {
        join_first(&v[i], &v[i + 8], w);
    }
    store(c, BLOCK, v, BLOCKS);
}

INLINE block split_block(const int16_t *c, const twiddle w[4]) {
    block a;
    load(a.v, 6, c, LANES);
    UNROLLED for (size_t step = 0; step < 4; step++) {
        UNROLLED for (size_t i = 0; i < 3; i++) {
            split(&a.v[i], &a.v[i + 3], w[step], 4 + step);
        }
        if (step < 3) {
            a = shuffle(a, step);
        }
    }
    return a;
}

INLINE block join_block(const int16_t *c, const twiddle w[4]) {
    block a;
    load(a.v, 6, c, ROW);
    UNROLLED for (size_t left = 4; left > 0; left--) {
        const size_t step = left - 1;
        if (step < 3) {
            a = unshuffle(a, step);
        }
        UNROLLED for (size_t i = 0; i < 3; i++) {
            join(&a.v[i], &a.v[i + 3], w[step], 4 + step);
        }
    }
    return a;
}

OWN_FRAME void ntt(poly *a) {
    const twiddle *w = PRIVATE(forward_twiddles);
    for (size_t i = 0; i < BLOCK; i += LANES) {
        split_column(a->c + i, w);
    }
    for (size_t i = 0; i < BLOCKS; i += 2) {
        int16_t *group = a->c + BLOCK * i;
        const block left = split_block(group, w + block_twiddle(i, 0));
        const block right = split_block(group + BLOCK, w + block_twiddle(i + 1, 0));
        store(group, ROW, left.v, 6);
        store(group + LANES, ROW, right.v, 6);
    }
}

OWN_FRAME void inverse_ntt(poly *a) {
    const twiddle *w = PRIVATE(inverse_twiddles);
    for (size_t i = 0; i < BLOCKS; i += 2) {
        int16_t *group = a->c + BLOCK * i;
        const block left = join_block(group, w + block_twiddle(i, 0));
        const block right = join_block(group + LANES, w + block_twiddle(i + 1, 0));
        store(group, LANES, left.v, 6);
        store(group + BLOCK, LANES, right.v, 6);
    }
    for (size_t i = 0; i < BLOCK; i += LANES) {
        join_column(a->c + i, w);
    }
}
