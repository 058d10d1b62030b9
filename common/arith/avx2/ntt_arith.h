/* SPDX-License-Identifier: MIT */
/* Arithmetic mod a prime p < 2^14 on 16 signed lanes, by Seiler's signed Montgomery multiplication
 * (ePrint 2018/039). R is 2^16. gen_table/common/avx2.py makes the constants and their ranges. */
#ifndef NTRU_M4_AVX2_NTT_ARITH_H
#define NTRU_M4_AVX2_NTT_ARITH_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#define NTT_INLINE static inline __attribute__((always_inline))
/* Given a count, Clang would unroll a loop before it knows how long the loop is. */
#ifdef __clang__
#define NTT_UNROLLED _Pragma("clang loop unroll(full)")
#else
#define NTT_UNROLLED _Pragma("GCC unroll 16")
#endif

typedef struct {
    int16_t p;
    int16_t inverse;    /* 1 / p mod R */
    int16_t reciprocal; /* 2^15 / p, rounded */
} ntt_prime;

/* A constant w for each lane: w R mod p, centred, and that divided by p mod R. */
typedef struct __attribute__((aligned(32))) {
    int16_t scaled[16], quotient[16];
} ntt_factor;

/* For tables: one value in every lane, and eight values in two lanes each. */
#define NTT_PAIRS(a, b, c, d, e, f, g, h)                                                          \
    { a, a, b, b, c, c, d, d, e, e, f, f, g, g, h, h }
#define NTT_ALL(a) NTT_PAIRS(a, a, a, a, a, a, a, a)

NTT_INLINE __m256i ntt_load(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

NTT_INLINE void ntt_store(void *to, __m256i x) {
    _mm256_storeu_si256((__m256i *)to, x);
}

/* Puts x in every lane. The optimiser must not see the value, or it would replace one
 * multiplication by several shifts. */
NTT_INLINE __m256i ntt_constant(int16_t x) {
    __m256i lanes = _mm256_set1_epi16(x);
    __asm__("" : "+x"(lanes));
    return lanes;
}

/* Takes from each lane of a, which may hold any value, a multiple of p that is near it. */
NTT_INLINE __m256i ntt_reduce(__m256i a, ntt_prime m) {
    const __m256i quotient = _mm256_mulhrs_epi16(a, _mm256_set1_epi16(m.reciprocal));
    return _mm256_sub_epi16(a, _mm256_mullo_epi16(quotient, ntt_constant(m.p)));
}

/* Returns x / R mod p, given x's high half and x / p mod R. The result's size is at most |x| / R +
 * p / 2. */
NTT_INLINE __m256i ntt_montgomery(__m256i high, __m256i quotient, ntt_prime m) {
    __m256i r = _mm256_sub_epi16(high, _mm256_mulhi_epi16(quotient, ntt_constant(m.p)));
    __asm__("" : "+x"(r)); /* keeps the compiler from recomputing r at each use */
    return r;
}

/* Returns a w mod p, for any a. */
NTT_INLINE __m256i ntt_scale(__m256i a, const ntt_factor *w, ntt_prime m) {
    return ntt_montgomery(_mm256_mulhi_epi16(a, ntt_load(w->scaled)),
                          _mm256_mullo_epi16(a, ntt_load(w->quotient)), m);
}

/* (a, b) becomes (a + w b, a - w b). */
NTT_INLINE void ntt_butterfly(__m256i *a, __m256i *b, const ntt_factor *w, ntt_prime m) {
    const __m256i product = ntt_scale(*b, w, m);
    *b = _mm256_sub_epi16(*a, product);
    *a = _mm256_add_epi16(*a, product);
}

/* (a, b) becomes (a + b, w (a - b)). */
NTT_INLINE void ntt_unbutterfly(__m256i *a, __m256i *b, const ntt_factor *w, ntt_prime m) {
    const __m256i difference = _mm256_sub_epi16(*a, *b);
    *a = _mm256_add_epi16(*a, *b);
    *b = ntt_scale(difference, w, m);
}

/* Returns the t for which a + t p is b mod the second prime m, given 1 / p mod m. b - a must fit a
 * lane. a + t p is the very integer x that a and b stand for if |x| + |a + t p| < p m. */
NTT_INLINE __m256i ntt_crt_digit(__m256i a, __m256i b, const ntt_factor *over_p, ntt_prime m) {
    return ntt_scale(_mm256_sub_epi16(b, a), over_p, m);
}

#endif
