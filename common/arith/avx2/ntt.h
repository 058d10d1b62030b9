/* SPDX-License-Identifier: MIT */
/* Number-theoretic transforms on 16-bit lanes, after Chung, Hwang, Kannwischer, Seiler, Shih and
 * Yang (TCHES 2021).
 *
 * The unit is a block: a polynomial mod x^128 - c, which fills eight registers. Three layers
 * between the registers, a transposition and three more layers leave 64 residues mod x^2 - root,
 * each in a pair of neighbouring lanes. Longer transforms first split into blocks, with the same
 * layers.
 *
 * A schedule says where to reduce. Bit i of its byte k stands for register i before the k-th layer
 * that runs, and byte 3 for the end. It must be a constant. gen_table/common/avx2.py finds
 * schedules under which no lane overflows. No branch or address depends on the data. */
#ifndef NTRU_M4_AVX2_NTT_H
#define NTRU_M4_AVX2_NTT_H

#include "ntt_arith.h"

#define NTT_BLOCK 8 /* registers */

/* Two trees of twiddles, in which node k has the children 2k + 1 and 2k + 2. */
typedef struct {
    ntt_factor upper[7], lower[7];
} ntt_block_twiddles;

NTT_INLINE void ntt_reduce_some(__m256i *v, unsigned count, uint32_t which, ntt_prime m) {
    NTT_UNROLLED for (unsigned i = 0; i < count; i++) {
        if (which >> i & 1) {
            v[i] = ntt_reduce(v[i], m);
        }
    }
}

typedef enum { NTT_FORWARD, NTT_INVERSE } ntt_direction;

/* Runs layer `level` of a tree on `count` registers. */
NTT_INLINE void ntt_layer(__m256i *v, unsigned count, unsigned level, ntt_direction direction,
                          const ntt_factor *tree, ntt_prime m) {
    const unsigned span = count >> (level + 1);
    NTT_UNROLLED for (unsigned k = 0; k < count / 2; k++) {
        const unsigned node = k / span, i = k + node * span;
        if (direction == NTT_INVERSE) {
            ntt_unbutterfly(&v[i], &v[i + span], &tree[(1U << level) - 1 + node], m);
        } else {
            ntt_butterfly(&v[i], &v[i + span], &tree[(1U << level) - 1 + node], m);
        }
    }
}

/* Runs up to three forward layers on 2^layers registers. */
NTT_INLINE void ntt_split(__m256i *v, unsigned layers, const ntt_factor *tree, ntt_prime m,
                          uint32_t schedule) {
    NTT_UNROLLED for (unsigned k = 0; k < layers; k++) {
        ntt_reduce_some(v, 1U << layers, schedule >> 8 * k, m);
        ntt_layer(v, 1U << layers, k, NTT_FORWARD, tree, m);
    }
    ntt_reduce_some(v, 1U << layers, schedule >> 24, m);
}

/* Undoes ntt_split but for a factor of 2^layers, given the twiddles' inverses. */
NTT_INLINE void ntt_join(__m256i *v, unsigned layers, const ntt_factor *tree, ntt_prime m,
                         uint32_t schedule) {
    NTT_UNROLLED for (unsigned k = 0; k < layers; k++) {
        ntt_reduce_some(v, 1U << layers, schedule >> 8 * k, m);
        ntt_layer(v, 1U << layers, layers - 1 - k, NTT_INVERSE, tree, m);
    }
    ntt_reduce_some(v, 1U << layers, schedule >> 24, m);
}

/* A join that ends a transform, and multiplies by a constant. The tree's root already has that
 * factor, so only half of the registers need another product. */
NTT_INLINE void ntt_finish(__m256i *v, unsigned layers, const ntt_factor *tree,
                           const ntt_factor *scale, ntt_prime m, uint32_t schedule) {
    ntt_join(v, layers, tree, m, schedule);
    NTT_UNROLLED for (unsigned i = 0; i < 1U << (layers - 1); i++) {
        v[i] = ntt_scale(v[i], scale, m);
    }
}

/* Transposes a block, seen as an 8 by 8 matrix whose entries are pairs of lanes. */
NTT_INLINE void ntt_transpose(__m256i v[NTT_BLOCK]) {
    __m256i t[NTT_BLOCK], u[NTT_BLOCK];
    NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i += 2) {
        t[i] = _mm256_unpacklo_epi32(v[i], v[i + 1]);
        t[i + 1] = _mm256_unpackhi_epi32(v[i], v[i + 1]);
    }
    NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i += 2) {
        const unsigned from = (i & 4) + (i >> 1 & 1);
        u[i] = _mm256_unpacklo_epi64(t[from], t[from + 2]);
        u[i + 1] = _mm256_unpackhi_epi64(t[from], t[from + 2]);
    }
    NTT_UNROLLED for (unsigned i = 0; i < 4; i++) {
        v[i] = _mm256_permute2x128_si256(u[i], u[i + 4], 0x20);
        v[i + 4] = _mm256_permute2x128_si256(u[i], u[i + 4], 0x31);
    }
}

NTT_INLINE void ntt_copy_block(__m256i *to, const __m256i *from) {
    NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i++) {
        to[i] = from[i];
    }
}

/* A block's transform has two halves, and its schedule is two schedules, of which the low one runs
 * first. Each layer waits for the last, so a CPU is busier if it gets the same half of several
 * blocks in a row. */
NTT_INLINE void ntt_forward_upper(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_split(v, 3, w->upper, m, (uint32_t)schedule);
    ntt_transpose(v);
}

NTT_INLINE void ntt_forward_lower(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_split(v, 3, w->lower, m, (uint32_t)(schedule >> 32));
}

NTT_INLINE void ntt_inverse_lower(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_join(v, 3, w->lower, m, (uint32_t)schedule);
    ntt_transpose(v);
}

NTT_INLINE void ntt_inverse_upper(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_join(v, 3, w->upper, m, (uint32_t)(schedule >> 32));
}

NTT_INLINE void ntt_forward_block(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_forward_upper(v, w, m, schedule);
    ntt_forward_lower(v, w, m, schedule);
}

/* Undoes ntt_forward_block, but leaves the result multiplied by 64. */
NTT_INLINE void ntt_inverse_block(__m256i v[NTT_BLOCK], const ntt_block_twiddles *w, ntt_prime m,
                                  uint64_t schedule) {
    ntt_inverse_lower(v, w, m, schedule);
    ntt_inverse_upper(v, w, m, schedule);
}

/* A residue b0 + b1 x as a matrix, whose rows are (b0, root b1) and (b1, b0). */
typedef struct {
    __m256i even, odd;
} ntt_multiplier;

/* The two coefficients of products of residues, in 32 bits each. */
typedef struct {
    __m256i even, odd;
} ntt_sum;

/* Makes a multiplier from b, which is register i of a transformed block. The last layer's twiddles
 * are the residues' roots, but for their signs. */
NTT_INLINE ntt_multiplier ntt_prepare(__m256i b, const ntt_block_twiddles *forward, unsigned i,
                                      ntt_prime m) {
    const __m256i swap = _mm256_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13, 2,
                                          3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
    __m256i wrapped = ntt_scale(b, &forward->lower[3 + i / 2], m);
    if (i % 2) {
        wrapped = _mm256_sub_epi16(_mm256_setzero_si256(), wrapped);
    }
    return (ntt_multiplier){_mm256_blend_epi16(b, wrapped, 0xAA), _mm256_shuffle_epi8(b, swap)};
}

NTT_INLINE ntt_sum ntt_multiply(__m256i a, ntt_multiplier b) {
    return (ntt_sum){_mm256_madd_epi16(a, b.even), _mm256_madd_epi16(a, b.odd)};
}

NTT_INLINE ntt_sum ntt_add(ntt_sum a, ntt_sum b) {
    return (ntt_sum){_mm256_add_epi32(a.even, b.even), _mm256_add_epi32(a.odd, b.odd)};
}

/* Returns sum / R, with each residue in a pair of 16-bit lanes again. */
NTT_INLINE __m256i ntt_narrow(ntt_sum sum, ntt_prime m) {
    const __m256i low = _mm256_blend_epi16(sum.even, _mm256_slli_epi32(sum.odd, 16), 0xAA);
    const __m256i high = _mm256_blend_epi16(_mm256_srli_epi32(sum.even, 16), sum.odd, 0xAA);
    return ntt_montgomery(high, _mm256_mullo_epi16(low, ntt_constant(m.inverse)), m);
}

#endif
