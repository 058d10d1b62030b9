/* SPDX-License-Identifier: MIT */
/* The product by NTTs. Its coefficients would need two 16-bit primes, and so six transforms. With a
 * written as 16 high + low, in digits from -8 to 8, one prime is enough, and the secret's transform
 * serves both digits: that makes five. gen_table/lac/avx2.py checks every range. */
#include "common/arith/avx2/ntt.h"
#include "families/lac/ring.h"
#include "lanes.h"

#include "ntt_plan.h"

#define BLOCKS (1U << OUTER_LAYERS)

typedef __m256i blocks[BLOCKS][NTT_BLOCK];

enum { LOW, HIGH, SECRET, OPERANDS };
#define DIGITS 2

/* A column holds register i of every block. */
NTT_INLINE void split_column(blocks out, size_t i, __m256i column[BLOCKS]) {
    ntt_split(column, OUTER_LAYERS, split_tree, prime, SPLIT_SCHEDULE);
    NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b++) {
        out[b][i] = column[b];
    }
}

static void split_secret(blocks out, const small *s) {
    for (size_t i = 0; i < NTT_BLOCK; i++) {
        __m256i column[BLOCKS];
        NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b++) {
            column[b] = small_group(s, b * NTT_BLOCK + i);
        }
        split_column(out, i, column);
    }
}

static void split_digits(blocks out[DIGITS], const uint8_t *a) {
    for (size_t i = 0; i < NTT_BLOCK; i++) {
        __m256i low[BLOCKS], high[BLOCKS];
        NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b++) {
            const __m128i *bytes = (const __m128i *)(a + 16 * (b * NTT_BLOCK + i));
            /* A byte that reads as negative has lost 256, where it should have lost 251. */
            __m256i x = _mm256_cvtepi8_epi16(_mm_loadu_si128(bytes));
            const __m256i negative = _mm256_srai_epi16(x, 15);
            x = _mm256_add_epi16(x, _mm256_and_si256(negative, _mm256_set1_epi16(256 - LAC_Q)));
            high[b] = _mm256_srai_epi16(_mm256_add_epi16(x, _mm256_set1_epi16(8)), 4);
            low[b] = _mm256_sub_epi16(x, _mm256_slli_epi16(high[b], 4));
        }
        split_column(out[LOW], i, low);
        split_column(out[HIGH], i, high);
    }
}

/* Each step runs on all the operands, which lets the CPU overlap them. */
static void multiply_block(blocks operands[OPERANDS], size_t b) {
    const ntt_block_twiddles *const forward = &forward_twiddles[b];
    __m256i v[NTT_BLOCK];

    NTT_UNROLLED for (size_t k = 0; k < OPERANDS; k++) {
        ntt_copy_block(v, operands[k][b]);
        ntt_forward_upper(v, forward, prime, FORWARD_SCHEDULE);
        ntt_copy_block(operands[k][b], v);
    }
    NTT_UNROLLED for (size_t k = 0; k < OPERANDS; k++) {
        ntt_copy_block(v, operands[k][b]);
        ntt_forward_lower(v, forward, prime, FORWARD_SCHEDULE);
        ntt_copy_block(operands[k][b], v);
    }
    NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i++) {
        const __m256i secret = ntt_reduce(operands[SECRET][b][i], prime);
        const ntt_multiplier by = ntt_prepare(secret, forward, i, prime);
        NTT_UNROLLED for (size_t k = 0; k < DIGITS; k++) {
            operands[k][b][i] = ntt_narrow(ntt_multiply(operands[k][b][i], by), prime);
        }
    }
    NTT_UNROLLED for (size_t k = 0; k < DIGITS; k++) {
        ntt_copy_block(v, operands[k][b]);
        ntt_inverse_lower(v, &inverse_twiddles[b], prime, INVERSE_SCHEDULE);
        ntt_copy_block(operands[k][b], v);
    }
    NTT_UNROLLED for (size_t k = 0; k < DIGITS; k++) {
        ntt_copy_block(v, operands[k][b]);
        ntt_inverse_upper(v, &inverse_twiddles[b], prime, INVERSE_SCHEDULE);
        ntt_copy_block(operands[k][b], v);
    }
}

NTT_INLINE void finish_column(__m256i column[BLOCKS], blocks in, size_t i) {
    NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b++) {
        column[b] = in[b][i];
    }
    ntt_finish(column, OUTER_LAYERS, finish_tree, &scale, prime, FINISH_SCHEDULE);
}

/* 16 high + low, from 0 to 250. The sum may wrap, but a sixteenth of it gives the quotient. */
NTT_INLINE __m256i combine(__m256i high, __m256i low) {
    const __m256i sixteenth = _mm256_add_epi16(high, _mm256_srai_epi16(low, 4));
    const __m256i quotient = _mm256_mulhrs_epi16(sixteenth, _mm256_set1_epi16(SIXTEENTHS));
    const __m256i sum = _mm256_add_epi16(_mm256_slli_epi16(high, 4), low);
    return not_negative(_mm256_sub_epi16(sum, _mm256_mullo_epi16(quotient, ntt_constant(LAC_Q))));
}

static void finish(uint8_t *r, blocks digits[DIGITS]) {
    for (size_t i = 0; i < NTT_BLOCK; i++) {
        __m256i low[BLOCKS], high[BLOCKS];
        finish_column(low, digits[LOW], i);
        finish_column(high, digits[HIGH], i);
        NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b += 2) {
            const __m256i mixed =
                _mm256_packus_epi16(combine(high[b], low[b]), combine(high[b + 1], low[b + 1]));
            uint8_t *const out = r + 16 * (b * NTT_BLOCK + i);
            _mm256_storeu2_m128i((__m128i *)(out + 16 * (size_t)NTT_BLOCK), (__m128i *)out,
                                 _mm256_permute4x64_epi64(mixed, 0xD8));
        }
    }
}

OWN_FRAME void mul_small(uint8_t *r, const uint8_t *a, const small *s) {
    blocks operands[OPERANDS];

    split_secret(operands[SECRET], s);
    split_digits(operands, a);
    for (size_t b = 0; b < BLOCKS; b++) {
        multiply_block(operands, b);
    }
    finish(r, operands);
}
