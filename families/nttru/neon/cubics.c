/* SPDX-License-Identifier: MIT */
/* Products and inverses modulo the cubics X^3 - z, eight at a time. Karatsuba's method for the
 * product follows Zhang, Zheng and Zhao, "Efficient NTTRU Implementation on ARMv8". */
#include "families/nttru/ring.h"
#include "lanes.h"

#define BATCHES (NTTRU_N / 3 / LANES)

typedef struct {
    lanes c0, c1, c2;
} cubic;

/* Eight sums of products. */
typedef struct {
    int32x4_t low, high;
} wide;

INLINE wide product(lanes a, lanes b) {
    return (wide){vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)};
}

INLINE wide plus(wide sum, lanes a, lanes b) {
    return (wide){vmlal_s16(sum.low, vget_low_s16(a), vget_low_s16(b)),
                  vmlal_high_s16(sum.high, a, b)};
}

INLINE wide minus(wide sum, lanes a, lanes b) {
    return (wide){vmlsl_s16(sum.low, vget_low_s16(a), vget_low_s16(b)),
                  vmlsl_high_s16(sum.high, a, b)};
}

INLINE wide wide_difference(wide a, wide b) {
    return (wide){vsubq_s32(a.low, b.low), vsubq_s32(a.high, b.high)};
}

/* x / R mod q, of size at most |x| / R + q / 2 (Montgomery). */
INLINE lanes narrow(wide x) {
    const lanes multiple =
        wrapping_product(vuzp1q_s16((lanes)x.low, (lanes)x.high), vdupq_n_s16(Q_INVERSE));
    x = minus(x, multiple, modulus());
    return vuzp2q_s16((lanes)x.low, (lanes)x.high);
}

/* narrow(product(a, b)), from the high halves alone. */
INLINE lanes montgomery(lanes a, lanes b) {
    const lanes multiple = wrapping_product(a, wrapping_product(b, vdupq_n_s16(Q_INVERSE)));
    return vhsubq_s16(vqdmulhq_s16(a, b), vqdmulhq_s16(multiple, modulus()));
}

/* Batch i = 2s + h of a group is half h of its rows 3s to 3s + 2. */
INLINE size_t start_of(size_t group, size_t i) {
    return GROUP * group + 3 * ROW * (i / 2) + LANES * (i % 2);
}

INLINE twiddle root_of(size_t group, size_t i) {
    const twiddle z = PRIVATE(forward_twiddles)[block_twiddle(2 * group + i % 2, 3)];
    return i / 2 ? (twiddle){vnegq_s16(z.factor), vnegq_s16(z.quotient)} : z;
}

INLINE cubic load(const int16_t *c) {
    return (cubic){vld1q_s16(c), vld1q_s16(c + ROW), vld1q_s16(c + 2 * ROW)};
}

INLINE void store(int16_t *c, cubic a) {
    vst1q_s16(c, a.c0);
    vst1q_s16(c + ROW, a.c1);
    vst1q_s16(c + 2 * ROW, a.c2);
}

/* The product is a symmetric matrix times a vector:
 *     | z b1  z b2  b0 | | a2 |
 *     | z b2  b0    b1 | | a1 |
 *     | b0    b1    b2 | | a0 |
 * Each pair of equal entries shares one product with a difference, and the rows' sums make up for
 * that: six products for nine. */
INLINE cubic mul_cubic(cubic a, cubic b, twiddle z) {
    const lanes z_b1 = times(b.c1, z), z_b2 = times(b.c2, z);
    const lanes shared = vaddq_s16(z_b2, b.c0);
    const wide p01 = product(z_b2, vsubq_s16(a.c1, a.c2));
    const wide p20 = product(b.c0, vsubq_s16(a.c2, a.c0));
    const wide p12 = product(b.c1, vsubq_s16(a.c0, a.c1));
    return (cubic){
        narrow(plus(wide_difference(p01, p20), vaddq_s16(shared, z_b1), a.c2)),
        narrow(plus(wide_difference(p12, p01), vaddq_s16(shared, b.c1), a.c1)),
        narrow(plus(wide_difference(p20, p12), vaddq_s16(vaddq_s16(b.c0, b.c1), b.c2), a.c0)),
    };
}

OWN_FRAME void mul_transformed(poly *r, const poly *a, const poly *b) {
    for (size_t group = 0; group < GROUPS; group++) {
        UNROLLED for (size_t i = 0; i < 4; i++) {
            const size_t at = start_of(group, i);
            store(r->c + at, mul_cubic(load(a->c + at), load(b->c + at), root_of(group, i)));
        }
    }
}

/* The adjugate of a, times a, is a scalar: its norm. Gives adjugate / R, and returns norm / R^2. */
INLINE lanes adjugate(int16_t *out, cubic a, twiddle z) {
    const lanes z_a1 = times(a.c1, z), z_a2 = times(a.c2, z);
    const cubic r = {
        narrow(minus(product(a.c0, a.c0), a.c1, z_a2)),
        narrow(minus(product(a.c2, z_a2), a.c0, a.c1)),
        narrow(minus(product(a.c1, a.c1), a.c0, a.c2)),
    };
    store(out, r);
    return narrow(plus(plus(product(a.c0, r.c0), z_a2, r.c1), z_a1, r.c2));
}

/* R^2 / x, or 0 for 0, as a power with the exponent q - 2. */
INLINE lanes invert_lanes(lanes x) {
    lanes power = x;
    UNROLLED for (int bit = NTTRU_Q_BITS - 2; bit >= 0; bit--) {
        power = montgomery(power, power);
        if ((NTTRU_Q - 2) >> bit & 1) {
            power = montgomery(power, x);
        }
    }
    return power;
}

/* In each lane, one inversion of the product of 32 norms serves for all (Montgomery's trick). */
OWN_FRAME uint32_t invert_transformed(poly *r, const poly *a) {
    lanes norms[BATCHES], before[BATCHES], total = vdupq_n_s16((1 << 16) % NTTRU_Q);

    for (size_t group = 0; group < GROUPS; group++) {
        UNROLLED for (size_t i = 0; i < 4; i++) {
            const size_t at = start_of(group, i), batch = 4 * group + i;
            norms[batch] = adjugate(r->c + at, load(a->c + at), root_of(group, i));
            before[batch] = total;
            total = montgomery(total, norms[batch]);
        }
    }
    lanes inverse = invert_lanes(total);
    for (size_t group = GROUPS; group-- > 0;) {
        UNROLLED for (size_t left = 4; left > 0; left--) {
            const size_t at = start_of(group, left - 1), batch = 4 * group + left - 1;
            const lanes factor = montgomery(before[batch], inverse);
            const cubic c = load(r->c + at);
            inverse = montgomery(norms[batch], inverse);
            store(r->c + at, (cubic){montgomery(c.c0, factor), montgomery(c.c1, factor),
                                     montgomery(c.c2, factor)});
        }
    }
    return mask_if_nonzero(vmaxvq_u16(vceqzq_s16(total))); /* |total| < q, so only 0 is 0 mod q */
}
