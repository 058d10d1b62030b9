/* SPDX-License-Identifier: MIT */
/* The key stream of AES-256 by the AES instructions. AVX2 does not imply them, so a CPU without
 * them runs the portable code. */
#include "common/hash/aes256_ctr.h"

#include <immintrin.h>

#include "common/base/secret.h"

#define ROUNDS 14
#define WITH_AES __attribute__((target("aes")))

/* Each word becomes the sum of itself, those before it, and that word of `from`. */
static inline __m128i chain(__m128i key, __m128i from) {
    key = _mm_xor_si128(key, _mm_slli_si128(key, 4));
    return _mm_xor_si128(_mm_xor_si128(key, _mm_slli_si128(key, 8)), from);
}

/* If all columns are equal, ShiftRows does nothing, and a last round is SubWord and a sum. */
static WITH_AES void expand_key(__m128i keys[ROUNDS + 1], const uint8_t key[32]) {
    const __m128i last = _mm_set1_epi32(0x0f0e0d0c), last_rotated = _mm_set1_epi32(0x0c0f0e0d);

    keys[0] = _mm_loadu_si128((const __m128i *)key);
    keys[1] = _mm_loadu_si128((const __m128i *)(key + 16));
    for (int i = 2; i <= ROUNDS; i++) {
        const __m128i word = _mm_shuffle_epi8(keys[i - 1], i % 2 ? last : last_rotated);
        const __m128i constant = _mm_set1_epi32(i % 2 ? 0 : 1 << (i / 2 - 1));
        keys[i] = chain(keys[i - 2], _mm_aesenclast_si128(word, constant));
    }
}

static OWN_FRAME WITH_AES void generate(uint32_t *out, size_t blocks, const uint8_t key[32],
                                        const uint8_t counter[16]) {
    const __m128i one = _mm_setr_epi32(0, 0, 0, 1 << 24);
    __m128i keys[ROUNDS + 1], next = _mm_loadu_si128((const __m128i *)counter);

    expand_key(keys, key);
    for (size_t block = 0; block < blocks; block++, next = _mm_add_epi8(next, one)) {
        __m128i state = _mm_xor_si128(next, keys[0]);
        _Pragma("GCC unroll 13") for (size_t i = 1; i < ROUNDS; i++) {
            state = _mm_aesenc_si128(state, keys[i]);
        }
        _mm_storeu_si128((__m128i *)(out + 4 * block), _mm_aesenclast_si128(state, keys[ROUNDS]));
    }
}

void ntru_m4_aes256_ctr_x86_64(uint32_t *out, size_t blocks, const uint8_t key[32],
                               const uint8_t counter[16]) {
    (__builtin_cpu_supports("aes") ? generate : ntru_m4_aes256_ctr_portable)(out, blocks, key,
                                                                             counter);
}
