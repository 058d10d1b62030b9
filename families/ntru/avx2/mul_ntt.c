/* SPDX-License-Identifier: MIT */
/* Products with a ternary operand by NTTs, after Chung, Hwang, Kannwischer, Seiler, Shih and Yang
 * (TCHES 2021).
 *
 * The product is taken over the integers, mod x^LENGTH - 1 with LENGTH >= 2n. That has 2 or 3
 * factors x^(128 WIDTH) - c, the branches, and each splits into WIDTH blocks. One prime holds a
 * product of two ternaries, and two hold any other.
 * gen_table/ntru/avx2_ntt.py checks the ranges. */
#include "common/arith/avx2/ntt.h"
#include "families/ntru/ring.h"
#include "ntt_plan.h"
#include "operands.h"

enum {
    WIDTH = 1 << NTT_LAYERS,
    BLOCKS = NTT_BRANCHES * WIDTH,
    BRANCH = WIDTH * NTT_BLOCK, /* this and the next two count registers */
    LENGTH = NTT_BRANCHES * BRANCH,
    FILLED = USED / 16,
};

/* All that depends on the prime. */
typedef struct {
    ntt_factor omega; /* a cube root of 1 */
    ntt_factor scale; /* undoes what the transforms and the products leave */
    ntt_factor split[NTT_BRANCHES][WIDTH - 1], finish[NTT_BRANCHES][WIDTH - 1];
    ntt_block_twiddles forward[BLOCKS], inverse[BLOCKS];
} tables;

typedef struct {
    ntt_prime m;
    uint32_t split, finish;
    uint64_t forward, inverse;
    const tables *w;
} plan;

#include "ntt_tables.h"

typedef __m256i operand[LENGTH / 2];
typedef __m256i spectrum[LENGTH];

NTT_INLINE void fetch(operand to, const void *from, reader *read) {
    for (size_t i = 0; i < FILLED; i++) {
        to[i] = (__m256i)read(from, 16 * i);
    }
    NTT_UNROLLED for (size_t i = FILLED; i < LENGTH / 2; i++) {
        to[i] = _mm256_setzero_si256();
    }
}

/* Register i of a mod the branch's polynomial. With two branches, a is too short to wrap. */
NTT_INLINE __m256i branch_of(const __m256i *a, size_t branch, int wraps, const plan *p) {
    if (!wraps) {
        return *a;
    }
    if (branch == 0) {
        return _mm256_add_epi16(*a, a[BRANCH]);
    }
    const __m256i turned = ntt_scale(a[BRANCH], &p->w->omega, p->m);
    return branch == 1 ? _mm256_add_epi16(*a, turned)
                       : _mm256_sub_epi16(_mm256_sub_epi16(*a, a[BRANCH]), turned);
}

/* A column holds register i of each of a branch's blocks. */
NTT_INLINE void split(spectrum out, const operand a, const plan *p) {
    NTT_UNROLLED for (size_t branch = 0; branch < NTT_BRANCHES; branch++) {
        for (size_t i = 0; i < NTT_BLOCK; i++) {
            __m256i column[WIDTH];
            NTT_UNROLLED for (size_t b = 0; b < WIDTH; b++) {
                const int wraps = NTT_BRANCHES == 3 && b < WIDTH / 2;
                column[b] = branch_of(&a[b * NTT_BLOCK + i], branch, wraps, p);
            }
            ntt_split(column, NTT_LAYERS, p->w->split[branch], p->m, p->split);
            NTT_UNROLLED for (size_t b = 0; b < WIDTH; b++) {
                out[branch * BRANCH + b * NTT_BLOCK + i] = column[b];
            }
        }
    }
}

NTT_INLINE void transform(spectrum out, const operand a, const plan *p) {
    split(out, a, p);
    for (size_t b = 0; b < BLOCKS; b++) {
        __m256i v[NTT_BLOCK];
        ntt_copy_block(v, &out[b * NTT_BLOCK]);
        ntt_forward_block(v, &p->w->forward[b], p->m, p->forward);
        ntt_copy_block(&out[b * NTT_BLOCK], v);
    }
}

/* Sets x = x y, and undoes the transform within each block. y may be x. */
NTT_INLINE void multiply_blocks(spectrum x, const spectrum y, const plan *p) {
    for (size_t b = 0; b < BLOCKS; b++) {
        NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i++) {
            const size_t at = b * NTT_BLOCK + i;
            const ntt_multiplier by =
                ntt_prepare(ntt_reduce(y[at], p->m), &p->w->forward[b], i, p->m);
            x[at] = ntt_narrow(ntt_multiply(x[at], by), p->m);
        }
    }
    for (size_t b = 0; b < BLOCKS; b++) {
        __m256i v[NTT_BLOCK];
        ntt_copy_block(v, &x[b * NTT_BLOCK]);
        ntt_inverse_block(v, &p->w->inverse[b], p->m, p->inverse);
        ntt_copy_block(&x[b * NTT_BLOCK], v);
    }
}

NTT_INLINE void finish_branches(spectrum x, const plan *p) {
    for (size_t branch = 0; branch < NTT_BRANCHES; branch++) {
        for (size_t i = 0; i < NTT_BLOCK; i++) {
            __m256i column[WIDTH], *const first = &x[branch * BRANCH + i];
            NTT_UNROLLED for (size_t b = 0; b < WIDTH; b++) {
                column[b] = first[b * NTT_BLOCK];
            }
            ntt_finish(column, NTT_LAYERS, p->w->finish[branch], &p->w->scale, p->m, p->finish);
            NTT_UNROLLED for (size_t b = 0; b < WIDTH; b++) {
                first[b * NTT_BLOCK] = column[b];
            }
        }
    }
}

NTT_INLINE void join_branches(spectrum x, const plan *p) {
    for (__m256i *y = x; y < x + BRANCH; y++) {
        const __m256i y0 = y[0], y1 = y[BRANCH];
#if NTT_BRANCHES == 2
        y[0] = _mm256_add_epi16(y0, y1);
        y[BRANCH] = _mm256_sub_epi16(y0, y1);
        (void)p;
#else
        const __m256i y2 = y[LENGTH - BRANCH];
        const __m256i turned = ntt_scale(_mm256_sub_epi16(y2, y1), &p->w->omega, p->m);
        y[0] = _mm256_add_epi16(y0, _mm256_add_epi16(y1, y2));
        y[BRANCH] = _mm256_add_epi16(_mm256_sub_epi16(y0, y1), turned);
        y[LENGTH - BRANCH] = _mm256_sub_epi16(_mm256_sub_epi16(y0, y2), turned);
#endif
    }
}

/* r = a b mod (p, x^n - 1), with anything after coefficient n - 1. r may be a. */
NTT_INLINE void convolve(__m256i r[FILLED], const operand a, const operand b, const plan *p) {
    __m256i x[2][LENGTH + 1]; /* the fold may read past the product */
    const size_t distinct = a == b ? 1 : 2;

    for (size_t k = 0; k < distinct; k++) {
        transform(x[k], k ? b : a, p);
    }
    multiply_blocks(x[0], x[distinct - 1], p);
    finish_branches(x[0], p);
    join_branches(x[0], p);
    x[0][LENGTH] = _mm256_setzero_si256();
    for (size_t i = 0; i < FILLED; i++) {
        const __m256i wrapped = ntt_reduce(ntt_load((const int16_t *)&x[0][i] + NTRU_N), p->m);
        r[i] = ntt_reduce(_mm256_add_epi16(x[0][i], wrapped), p->m);
    }
}

static OWN_FRAME void convolve_first(__m256i r[FILLED], const operand a, const operand b) {
    convolve(r, a, b, &first_plan);
}

/* Key generation mostly squares, which spares a transform. */
OWN_FRAME void mul_small(poly *r, const digits *s, const digits *t, extent needed) {
    operand x, y;

    (void)needed;
    fetch(x, s, from_digits);
    fetch(y, t, from_digits);
    convolve_first(x, x, s == t ? x : y);
    for (size_t i = 0; i < FILLED; i++) {
        store(r->c + 16 * i, (lanes)x[i] & (NTRU_Q - 1));
    }
    clear_padding(r);
}

#if NTT_PRIMES == 2
static OWN_FRAME void convolve_second(__m256i r[FILLED], const operand a, const operand b) {
    convolve(r, a, b, &second_plan);
}

NTT_INLINE lanes centred(const void *a, size_t i) {
    return (lanes)_mm256_srai_epi16((__m256i)(from_poly(a, i) << (16 - NTRU_LOG_Q)),
                                    16 - NTRU_LOG_Q);
}

OWN_FRAME void mul_ternary(poly *r, const poly *a, const digits *t) {
    operand x, y;
    __m256i low[FILLED];

    fetch(x, a, centred);
    fetch(y, t, from_digits);
    convolve_first(low, x, y);
    convolve_second(x, x, y);
    for (size_t i = 0; i < FILLED; i++) {
        const __m256i high = ntt_crt_digit(low[i], x[i], &over_first_prime, second_plan.m);
        const __m256i product = _mm256_mullo_epi16(high, ntt_constant(first_plan.m.p));
        store(r->c + 16 * i, (lanes)_mm256_add_epi16(low[i], product) & (NTRU_Q - 1));
    }
    clear_padding(r);
}
#endif
