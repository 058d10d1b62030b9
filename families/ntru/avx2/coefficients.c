/* SPDX-License-Identifier: MIT */
/* The steps between the products, 16 or 32 coefficients at a time. */
#include "bytewise.h"
#include "families/ntru/ring.h"

#define HALF (NTRU_N / 2)

INLINE __m256i mod_q(__m256i x) {
    return x & _mm256_set1_epi16(NTRU_Q - 1);
}

INLINE uint32_t sum_of_bytes(__m256i x) {
    return sum_of_lanes(_mm256_sad_epu8(x, _mm256_setzero_si256()));
}

INLINE __m256i load_backwards(const uint8_t *from) {
    const __m256i backwards = TWICE(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    return _mm256_shuffle_epi8(load_halves(from + 16, from), backwards);
}

/* Coefficients i to i + 31 go to their mirror images. */
INLINE void mirror_vector(digits *a, size_t i) {
    store(&a->c[NTRU_N - 31 - i], load_backwards(&a->c[i]));
}

void mirror(digits *a) {
    for (size_t i = 1; i < HALF - 31; i += 32) {
        mirror_vector(a, i);
    }
    mirror_vector(a, HALF - 31);
}

/* i k mod n is n times the fractional part of i k / n. */
void conjugate(digits *r, const digits *a, uint32_t stride) {
    uint32_t fraction = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i <= HALF; i++) {
        r->c[i] = a->c[opaque(fraction) * (uint64_t)NTRU_N >> 32];
        fraction += stride;
    }
    mirror(r);
}

void four_coefficients(uint16_t r[4], const digits *a, const uint32_t *b) {
    for (size_t k = 0; k < 4; k++) {
        const uint8_t *facing = (const uint8_t *)b + NTRU_PADDED_N + k - 31;
        __m256i sums = _mm256_setzero_si256();
        for (size_t i = 0; i < NTRU_N; i += 32) {
            const __m256i terms = _mm256_maddubs_epi16(load(&a->c[i]), load_backwards(facing - i));
            sums = _mm256_add_epi16(sums, terms);
        }
        r[k] = (uint16_t)sum_of_lanes(sums);
    }
}

INLINE __m256i signed_digits(__m256i x) {
    return _mm256_shuffle_epi8(TWICE(0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0), x);
}

#if NTRU_HRSS
/* Fills each half of the vector with that half's last byte. */
INLINE __m256i last_bytes(__m256i x) {
    return _mm256_shuffle_epi8(x, _mm256_set1_epi8(15));
}

INLINE __m256i running_sums(__m256i x) {
    x = _mm256_add_epi8(x, _mm256_slli_si256(x, 1));
    x = _mm256_add_epi8(x, _mm256_slli_si256(x, 2));
    x = _mm256_add_epi8(x, _mm256_slli_si256(x, 4));
    x = _mm256_add_epi8(x, _mm256_slli_si256(x, 8));
    return _mm256_add_epi8(x, last_bytes(_mm256_permute2x128_si256(x, x, 0x08)));
}

/* m(1) / n mod 3, in every byte. 1 and 2 are their own inverses. */
INLINE __m256i mean_mod3(const digits *m) {
    __m256i sums = _mm256_setzero_si256();
    for (size_t i = 0; i < NTRU_N; i += 32) {
        sums = _mm256_add_epi8(sums, load(&m->c[i]));
    }
    return _mm256_set1_epi8((char)mod3(sum_of_bytes(sums) * (NTRU_N % 3)));
}

/* 32 coefficients of (x - 1) t, where t is the running sum of the mean less m, mod 3. `carried`
 * holds the digit of t before them, in every byte. */
INLINE __m256i hrss_lift(__m256i m, __m256i mean, __m256i *carried) {
    const __m256i terms = _mm256_sub_epi8(_mm256_add_epi8(mean, _mm256_set1_epi8(3)), m);
    const __m256i sums = bytes_mod3(running_sums(terms)); /* no sum exceeds 160 */
    const __m256i t = _mm256_add_epi8(sums, *carried);
    const __m256i before = _mm256_add_epi8(t, _mm256_add_epi8(terms, terms)); /* -1 is 2 */
    const __m256i total = last_bytes(_mm256_permute4x64_epi64(sums, 0xff));
    *carried = small_mod3(_mm256_add_epi8(*carried, total));
    return _mm256_sub_epi8(signed_digits(before), signed_digits(t));
}
#endif

INLINE void add_bytes(uint16_t *to, __m128i bytes) {
    store(to, mod_q(_mm256_add_epi16(load(to), _mm256_cvtepi8_epi16(bytes))));
}

void add_lift(poly *a, const digits *m, int32_t sign) {
#if NTRU_HRSS
    const __m256i mean = mean_mod3(m);
    __m256i carried = _mm256_setzero_si256();
#endif
    for (size_t i = 0; i < NTRU_N; i += 32) {
#if NTRU_HRSS
        const __m256i lift = hrss_lift(load(&m->c[i]), mean, &carried);
#else
        const __m256i lift = signed_digits(load(&m->c[i]));
#endif
        const __m256i term = _mm256_sign_epi8(lift, _mm256_set1_epi8((char)sign));
        add_bytes(&a->c[i], _mm256_castsi256_si128(term));
        add_bytes(&a->c[i + 16], _mm256_extracti128_si256(term, 1));
    }
    finish_poly(a, a->c[NTRU_N - 1]);
}

/* Flipping the top bit gives the centred value plus q/2, and a constant is a multiple of Phi. */
INLINE __m256i centred_residues(const uint16_t *from) {
    const __m256i x = load(from) ^ _mm256_set1_epi16(NTRU_Q / 2);
    const __m256i third = _mm256_mulhi_epu16(x, _mm256_set1_epi16(65536 / 3 + 1));
    return _mm256_sub_epi16(x, _mm256_mullo_epi16(third, _mm256_set1_epi16(3)));
}

void centred_mod3(digits *r, const poly *a) {
    for (size_t i = 0; i < NTRU_N; i += 32) {
        store(&r->c[i], narrow(centred_residues(&a->c[i]), centred_residues(&a->c[i + 16])));
    }
    finish_digits(r, r->c[NTRU_N - 1]);
}

void reduce_to_ternary(digits *a) {
    const __m256i minus_last = _mm256_set1_epi8((char)(3 - a->c[NTRU_N - 1]));
    for (size_t i = 0; i < NTRU_N; i += 32) {
        store(&a->c[i], small_mod3(_mm256_add_epi8(load(&a->c[i]), minus_last)));
    }
    finish_digits(a, 0);
}

/* Reads coefficients i to i + 31, and returns their excess over 2 once `offset` is added. */
INLINE __m256i read_vector(digits *t, const poly *a, size_t i, __m256i offset) {
    const __m256i two = _mm256_set1_epi8(2);
    const __m256i plus_one = narrow(mod_q(_mm256_add_epi16(load(&a->c[i]), offset)),
                                    mod_q(_mm256_add_epi16(load(&a->c[i + 16]), offset)));
    store(&t->c[i], small_mod3(_mm256_add_epi8(plus_one, two)));
    return _mm256_subs_epu8(plus_one, two);
}

uint32_t read_ternary(digits *t, const poly *a) {
    const __m256i offset = _mm256_set1_epi16((short)(1 - a->c[NTRU_N - 1]));
    __m256i excess = read_vector(t, a, NTRU_N - 32, offset);
    for (size_t i = 0; i < NTRU_N - 32; i += 32) {
        excess |= read_vector(t, a, i, offset);
    }
    finish_digits(t, 0);
    return sum_of_bytes(excess);
}

uint32_t weight_error(const digits *t) {
    __m256i ones = _mm256_setzero_si256(), all = ones;
    for (size_t i = 0; i < NTRU_N; i += 32) {
        ones = _mm256_add_epi8(ones, load(&t->c[i]) & _mm256_set1_epi8(1));
        all = _mm256_add_epi8(all, load(&t->c[i]));
    }
    return (sum_of_bytes(ones) ^ NTRU_WEIGHT / 2) | (sum_of_bytes(all) ^ 3 * (NTRU_WEIGHT / 2));
}
