/* SPDX-License-Identifier: MIT */
/* SHA-256's compression by the SHA instructions, on a CPU that has them and with a compiler that
 * can ask for them. Otherwise the portable core runs. */
#include "common/hash/sha256.h"

#include <immintrin.h>

#include "common/base/secret.h"

#if !defined(__clang__) && __GNUC__ >= 11
#define HAS_SHA __builtin_cpu_supports("sha")
#else
#define HAS_SHA 0
#endif

static inline __m128i load(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

/* The instructions keep the state as (a, b, e, f) and (c, d, g, h), from the top word down. */
static OWN_FRAME __attribute__((target("sha"))) void compress(uint32_t state[8],
                                                              const uint8_t *block) {
    const __m128i big_endian = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m128i front = load(state), back = load(state + 4);
    __m128i abef = _mm_shuffle_epi32(_mm_unpacklo_epi64(front, back), 0x1B);
    __m128i cdgh = _mm_shuffle_epi32(_mm_unpackhi_epi64(front, back), 0x1B);
    __m128i w[4]; /* the last sixteen words of the schedule */

    _Pragma("GCC unroll 16") for (size_t i = 0; i < 16; i++) {
        if (i < 4) {
            w[i] = _mm_shuffle_epi8(load(block + 16 * i), big_endian);
        } else {
            const __m128i oldest = _mm_sha256msg1_epu32(w[i % 4], w[(i + 1) % 4]);
            const __m128i seventh = _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4);
            w[i % 4] = _mm_sha256msg2_epu32(_mm_add_epi32(oldest, seventh), w[(i + 3) % 4]);
        }
        /* Two rounds turn (a, b, e, f) into (c, d, g, h), so four restore the names. */
        const __m128i sums = _mm_add_epi32(w[i % 4], load(&ntru_m4_sha256_round_constants[4 * i]));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, sums);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(sums, sums));
    }
    abef = _mm_shuffle_epi32(abef, 0x1B);
    cdgh = _mm_shuffle_epi32(cdgh, 0x1B);
    _mm_storeu_si128((__m128i *)state, _mm_add_epi32(front, _mm_unpacklo_epi64(abef, cdgh)));
    _mm_storeu_si128((__m128i *)(state + 4), _mm_add_epi32(back, _mm_unpackhi_epi64(abef, cdgh)));
}

void ntru_m4_sha256_x86_64(uint32_t state[8], const uint8_t *blocks, size_t count) {
    if (!HAS_SHA) {
        ntru_m4_sha256_portable(state, blocks, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        compress(state, blocks + 64 * i);
    }
}
