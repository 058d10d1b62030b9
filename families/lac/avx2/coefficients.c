/* SPDX-License-Identifier: MIT */
/* The steps that go coefficient by coefficient, sixteen at a time. */
#include "families/lac/coefficients.h"

#include "lanes.h"

/* The codeword is sent twice, so each of its bytes accounts for one group of 16 coefficients. */
#define CODE_GROUPS LAC_CODE_BYTES

static inline __m256i byte_group(const uint8_t *bytes, size_t at) {
    return _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(bytes + 16 * at)));
}

static inline __m128i to_bytes(__m256i x) {
    return _mm_packus_epi16(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1));
}

/* a + b mod 251, for sums up to 501. */
static inline __m256i add(__m256i a, __m256i b) {
    return not_negative(_mm256_sub_epi16(_mm256_add_epi16(a, b), _mm256_set1_epi16(LAC_Q)));
}

void add_small(uint8_t *r, const small *e) {
    for (size_t at = 0; at < LAC_N / 16; at++) {
        const __m256i sum = add(byte_group(r, at), not_negative(small_group(e, at)));
        _mm_storeu_si128((__m128i *)(r + 16 * at), to_bytes(sum));
    }
}

OWN_FRAME void hide_codeword(uint8_t *tops, const uint8_t *shared, const small *e,
                             const uint8_t *codeword) {
    uint8_t twice[2][LAC_CODE_BYTES];

    __builtin_memcpy(twice[0], codeword, LAC_CODE_BYTES);
    __builtin_memcpy(twice[1], codeword, LAC_CODE_BYTES);
    for (size_t at = 0; at < CODE_GROUPS; at++) {
        /* The sum of the error and the bit wraps at 256, not at 251. */
        const __m256i bits = _mm256_and_si256(spread_bits(twice, at), _mm256_set1_epi16(LAC_HALF));
        const __m256i noisy = _mm256_add_epi8(bits, not_negative(small_group(e, at)));
        const __m128i top = to_bytes(_mm256_srli_epi16(add(byte_group(shared, at), noisy), 4));
        const __m128i pairs = _mm_maddubs_epi16(top, _mm_set1_epi16(16 << 8 | 1));
        _mm_storel_epi64((__m128i *)(tops + 8 * at), _mm_packus_epi16(pairs, pairs));
    }
}

OWN_FRAME void reveal_codeword(uint8_t *codeword, const uint8_t *shared, const uint8_t *tops) {
    __m128i distances[2 * CODE_GROUPS]; /* how far each coefficient is from hiding a 1 */

    for (size_t at = 0; at < CODE_GROUPS; at++) {
        const __m256i pairs =
            _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(tops + 8 * at)));
        const __m256i both =
            _mm256_or_si256(_mm256_slli_epi32(pairs, 4), _mm256_slli_epi32(pairs, 16));
        const __m256i bottom = _mm256_and_si256(both, _mm256_set1_epi16(0xf0));
        const __m256i middle = _mm256_add_epi16(bottom, _mm256_set1_epi16(8));
        const __m256i rest = not_negative(_mm256_sub_epi16(middle, byte_group(shared, at)));
        const __m256i offset = _mm256_sub_epi16(rest, _mm256_set1_epi16(LAC_HALF));
        _mm256_storeu_si256((__m256i *)&distances[2 * at], _mm256_abs_epi16(offset));
    }
    for (size_t i = 0; i < LAC_CODE_BYTES; i++) {
        const __m128i sum = _mm_add_epi16(distances[i], distances[i + LAC_CODE_BYTES]);
        const __m128i near = _mm_cmplt_epi16(sum, _mm_set1_epi16(LAC_HALF + 1));
        codeword[i] = (uint8_t)_mm_movemask_epi8(_mm_packs_epi16(near, near));
    }
}
