/* SPDX-License-Identifier: MIT */
/* What the steps on digits and bytes share. A polynomial's padding is at least 32 coefficients, so
 * a vector may start at any coefficient. */
#ifndef NTRU_AVX2_BYTEWISE_H
#define NTRU_AVX2_BYTEWISE_H

#include <immintrin.h>

#include "families/ntru/poly.h"

#define INLINE static inline __attribute__((always_inline))

#define ROUND_UP(x, unit) (((x) + (unit)-1) / (unit) * (unit))

/* The same sixteen bytes in both halves, as VPSHUFB wants its tables. */
#define TWICE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

/* Eight bytes 0, then eight bytes 1, 2 and 3. */
#define QUARTER_NUMBERS                                                                            \
    _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303)

INLINE __m256i load(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

INLINE void store(void *to, __m256i x) {
    _mm256_storeu_si256((__m256i *)to, x);
}

INLINE __m128i load_half(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

INLINE __m256i load_halves(const void *low, const void *high) {
    return _mm256_set_m128i(load_half(high), load_half(low));
}

INLINE __m256i eight_bytes_repeated(const void *from) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)from));
}

/* Hides a value from the optimiser. That keeps loops from becoming calls of libc, which may leave
 * secrets in registers that the wipe does not know. */
INLINE __m256i opaque_vector(__m256i x) {
    __asm__("" : "+x"(x));
    return x;
}

/* Copies `len` bytes, which must be at least 32. */
INLINE void copy_vectors(uint8_t *to, const uint8_t *from, size_t len) {
    for (size_t i = 0; i < len - 32; i += 32) {
        store(to + i, opaque_vector(load(from + i)));
    }
    store(to + len - 32, load(from + len - 32));
}

/* Copies `len` bytes and writes 32 zeros after them, for which `to` must have room. */
INLINE void copy_padded(uint8_t *to, const uint8_t *from, size_t len) {
    copy_vectors(to, from, len);
    store(to + len, _mm256_setzero_si256());
}

/* Narrows two vectors of 16-bit lanes to one of bytes. Lanes from 256 to 2^15 - 1 become 255. */
INLINE __m256i narrow(__m256i low, __m256i high) {
    return _mm256_permute4x64_epi64(_mm256_packus_epi16(low, high), 0xd8);
}

INLINE __m256i low_nibbles(__m256i x) {
    return x & _mm256_set1_epi8(15);
}

INLINE __m256i high_nibbles(__m256i x) {
    return low_nibbles(_mm256_srli_epi16(x, 4));
}

#define RESIDUES_MOD3 TWICE(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0)

/* Reduces bytes below 16 mod 3. */
INLINE __m256i small_mod3(__m256i x) {
    return _mm256_shuffle_epi8(RESIDUES_MOD3, x);
}

/* Reduces any bytes mod 3. Their nibbles can be added, since 16 is 1 mod 3. */
INLINE __m256i bytes_mod3(__m256i x) {
    return small_mod3(_mm256_add_epi8(small_mod3(low_nibbles(x)), small_mod3(high_nibbles(x))));
}

/* The sum of all 16-bit lanes, mod 2^16. */
INLINE uint32_t sum_of_lanes(__m256i x) {
    __m128i sum = _mm_add_epi16(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1));
    sum = _mm_add_epi16(sum, _mm_srli_si128(sum, 8));
    sum = _mm_add_epi16(sum, _mm_srli_si128(sum, 4));
    return (uint16_t)_mm_cvtsi128_si32(_mm_add_epi16(sum, _mm_srli_si128(sum, 2)));
}

#endif
