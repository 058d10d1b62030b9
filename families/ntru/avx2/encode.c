/* SPDX-License-Identifier: MIT */
/* The encodings and samplers with AVX2. Vectors would reach past the ends of the caller's strings,
 * so those go through padded copies. */
#include "families/ntru/encode.h"

#include "bytewise.h"
#include "common/arith/avx2/sort_columns.h"

/* One multiplication weighs five digits by their powers of 3. Byte 4 of the product is their sum,
 * and no lower byte carries into it. */
void pack3(uint8_t out[NTRU_PACK3_BYTES], const digits *t) {
    const uint64_t powers = 81 | 27 << 8 | 9 << 16 | 3 << 24 | UINT64_C(1) << 32;
#pragma GCC unroll 4
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i++) {
        const uint64_t five =
            (uint64_t)_mm_cvtsi128_si64(_mm_loadl_epi64((const __m128i *)&t->c[5 * i]));
        out[i] = (uint8_t)opaque((uint32_t)(five * powers >> 32));
    }
}

/* Digit j of a byte is three times the fractional part of byte / 3^(j + 1), rounded down. */
#define OVER(power) (65536 / (power) + 1)

INLINE __m256i digits_of(__m256i bytes, __m256i places, __m256i reciprocals) {
    const __m256i spread = _mm256_shuffle_epi8(bytes, places | _mm256_set1_epi16(-256));
    return _mm256_mulhi_epu16(_mm256_mullo_epi16(spread, reciprocals), _mm256_set1_epi16(3));
}

/* A step unpacks six bytes: digits 0, 2, ..., 28 in one vector, and the odd ones in another. */
OWN_FRAME void unpack3(digits *t, const uint8_t in[NTRU_PACK3_BYTES]) {
#define THRICE(...) _mm256_setr_epi16(__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, 0)
    const __m256i even_places = _mm256_setr_epi16(0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 0);
    const __m256i odd_places = _mm256_setr_epi16(0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 5, 0);
    const __m256i even = THRICE(OVER(3), OVER(27), OVER(243), OVER(9), OVER(81));
    const __m256i odd = THRICE(OVER(9), OVER(81), OVER(3), OVER(27), OVER(243));
    uint8_t padded[NTRU_PACK3_BYTES + 32];

    copy_padded(padded, in, NTRU_PACK3_BYTES);
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i += 6) {
        const __m256i bytes = eight_bytes_repeated(&padded[i]);
        const __m256i upper = _mm256_slli_epi16(digits_of(bytes, odd_places, odd), 8);
        store(&t->c[5 * i], digits_of(bytes, even_places, even) | upper);
    }
    finish_digits(t, 0);
}

/* Half a vector is eight coefficients, or log q bytes. The second four begin at this byte and bit.
 */
#define SECOND_BYTE (NTRU_LOG_Q / 2)
#define SECOND_BIT (NTRU_LOG_Q % 2 * 4)
#define SECOND_SHIFTS _mm256_setr_epi64x(0, SECOND_BIT, 0, SECOND_BIT)

OWN_FRAME void packq(uint8_t out[NTRU_PACKQ_BYTES], const poly *a) {
    const __m256i zero = _mm256_setzero_si256();
    uint8_t padded[NTRU_PACKQ_BYTES + 48], *to = padded;

    for (size_t i = 0; i < NTRU_N - 1; i += 16, to += 2 * NTRU_LOG_Q) {
        const __m256i twos = _mm256_madd_epi16(load(&a->c[i]), _mm256_set1_epi32(1 | NTRU_Q << 16));
        const __m256i upper = _mm256_slli_epi64(_mm256_srli_epi64(twos, 32), 2 * NTRU_LOG_Q);
        const __m256i fours =
            _mm256_sllv_epi64(_mm256_blend_epi32(twos, zero, 0xaa) | upper, SECOND_SHIFTS);
        const __m256i second = _mm256_slli_si256(_mm256_srli_si256(fours, 8), SECOND_BYTE);
        const __m256i eights = _mm256_unpacklo_epi64(fours, zero) | second;
        _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(eights));
        _mm_storeu_si128((__m128i *)(to + NTRU_LOG_Q), _mm256_extracti128_si256(eights, 1));
    }
    copy_vectors(out, padded, NTRU_PACKQ_BYTES);
    out[NTRU_PACKQ_BYTES - 1] &= 0xff >> NTRU_PAD_BITS; /* where coefficient n - 1 began */
}

OWN_FRAME void unpackq(poly *a, const uint8_t in[NTRU_PACKQ_BYTES]) {
    uint8_t padded[NTRU_PACKQ_BYTES + 32];
    const uint8_t *from = padded;
    __m256i sums = _mm256_setzero_si256();

    copy_padded(padded, in, NTRU_PACKQ_BYTES);
    padded[NTRU_PACKQ_BYTES - 1] &= 0xff >> NTRU_PAD_BITS;
    for (size_t i = 0; i < NTRU_N - 1; i += 16, from += 2 * NTRU_LOG_Q) {
        __m256i x = load_halves(from, from + NTRU_LOG_Q);
        x = _mm256_unpacklo_epi64(x, _mm256_srli_si256(x, SECOND_BYTE));
        x = _mm256_srlv_epi64(x, SECOND_SHIFTS);
        x = _mm256_blend_epi32(x, _mm256_slli_epi64(x, 32 - 2 * NTRU_LOG_Q), 0xaa);
        x = _mm256_blend_epi16(x, _mm256_slli_epi32(x, 16 - NTRU_LOG_Q), 0xaa);
        x &= _mm256_set1_epi16(NTRU_Q - 1);
        store(&a->c[i], x);
        sums = _mm256_add_epi16(sums, x);
    }
    finish_poly(a, 0 - sum_of_lanes(sums));
}

void sample_iid(digits *t, const uint8_t coins[NTRU_IID_BYTES]) {
    for (size_t i = 0; i < NTRU_IID_BYTES - 32; i += 32) {
        store(&t->c[i], bytes_mod3(load(&coins[i])));
    }
    store(&t->c[NTRU_IID_BYTES - 32], bytes_mod3(load(&coins[NTRU_IID_BYTES - 32])));
    finish_digits(t, 0);
}

#if !NTRU_HRSS
#define ROWS SORT_ROWS(NTRU_N - 1)

/* All ones in the lanes whose number, counted from `first`, is below the limit. */
INLINE __m256i below(size_t first, int limit) {
    const __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(limit - (int)first), lanes);
}

/* Keys i to i + 7: a field of 30 bits, above a tag that is 1, 2 or 0. */
INLINE __m256i keys(const uint8_t *bytes, size_t i) {
    const __m256i words = load_halves(bytes + i / 4 * 15, bytes + i / 4 * 15 + 15);
    const __m256i up = _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6);
    const __m256i down = _mm256_sub_epi32(_mm256_set1_epi32(32), up);
    const __m256i fields =
        _mm256_sllv_epi32(words, up) | _mm256_srlv_epi32(_mm256_slli_si256(words, 4), down);
    const __m256i tags =
        _mm256_add_epi32(below(i, NTRU_WEIGHT) & _mm256_set1_epi32(2), below(i, NTRU_WEIGHT / 2));
    return _mm256_slli_epi32(fields, 2) | tags;
}

OWN_FRAME void sample_fixed(digits *t, uint32_t scratch[NTRU_SORT_WORDS]) {
    const __m256i greatest = _mm256_set1_epi32(INT32_MAX);
    uint8_t *bytes = (uint8_t *)scratch;
    __m256i rows[ROWS];

    store(bytes + NTRU_FIXED_BYTES, _mm256_setzero_si256());
    for (size_t i = 0; i < 8 * ROWS; i += 8) {
        rows[i / 8] = i < NTRU_N - 1
                          ? _mm256_blendv_epi8(greatest, keys(bytes, i), below(i, NTRU_N - 1))
                          : greatest;
    }
    ntru_m4_sort_columns(rows, ROWS);

    /* The tags of four rows make a word of digits in each column. */
    for (size_t row = 0; row < ROWS; row += 4) {
        __m256i tags = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (size_t i = 4; i--;) {
            tags = _mm256_slli_epi32(tags, 8) | (rows[row + i] & _mm256_set1_epi32(3));
        }
        store(scratch, tags);
#pragma GCC unroll 8
        for (size_t column = 0; column < 8; column++) {
            if (column * ROWS + row < NTRU_N - 1) {
                t->words[(column * ROWS + row) / 4] = scratch[column];
            }
        }
    }
}
#endif
