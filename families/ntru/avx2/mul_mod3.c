/* SPDX-License-Identifier: MIT */
/* The product mod 3, by look-ups within registers (the method of the Four Russians).
 *
 * A step takes two digits of b, and tabulates their products with whatever two digits of a may face
 * them. That is eight bytes, and VPSHUFB looks up 32 places of a at once. The nibbles of a byte
 * serve coefficients k and k + span of the result: those meet the same digits of a, and digits of b
 * that lie `span` apart. So one look-up makes 128 products of digits. */
#include "bytewise.h"
#include "families/ntru/ring.h"

#define GROUP 6 /* steps between reductions: a nibble then holds at most 2 + 6 * 2 */

#define SPAN(coefficients) ROUND_UP(((coefficients) + 1) / 2, 32)
#define WIDEST SPAN(NTRU_N)

/* The digits of b that the steps cover: whole groups, and whole vectors of four tables. */
#define REACH ROUND_UP(NTRU_N, 4 * GROUP)

typedef struct {
    __m256i sums[WIDEST / 32];
    uint64_t tables[REACH / 2];
    uint8_t indices[REACH + WIDEST + 32]; /* that of a's coefficient i is at REACH + i */
    uint8_t nibbles[REACH + 32];          /* b's coefficients j and j + span */
    uint8_t cycle[REACH + WIDEST + 96];
} workspace;

INLINE __m256i nibbles_mod3(__m256i x) {
    return small_mod3(low_nibbles(x)) |
           _mm256_shuffle_epi8(_mm256_slli_epi16(RESIDUES_MOD3, 4), high_nibbles(x));
}

/* to[i] = a's coefficient first + i mod n, for i < count. Up to 31 more bytes are written. */
INLINE void repeat(uint8_t *to, const digits *a, size_t first, size_t count) {
    for (size_t done = 0; done < count; done += NTRU_N - first, first = 0) {
        for (size_t i = 0; i < NTRU_N - first && i < count - done; i += 32) {
            store(&to[done + i], opaque_vector(load(&a->c[first + i])));
        }
    }
}

/* The index of i is 3 a[i - 1] + a[i] - 1. For two zeros that is negative, which looks up 0. */
INLINE void make_indices(workspace *w, const digits *a, size_t span) {
    const __m256i thrice_less_one = TWICE(-1, 2, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    repeat(w->cycle, a, 2 * NTRU_N - REACH - 1, REACH + span + 32);
    for (size_t i = 0; i < REACH + span; i += 32) {
        const __m256i below = _mm256_shuffle_epi8(thrice_less_one, load(&w->cycle[i]));
        store(&w->indices[i], _mm256_add_epi8(below, load(&w->cycle[i + 1])));
    }
}

/* Makes four tables from eight bytes of nibbles. Adding 6 to each nibble keeps it from borrowing.
 */
INLINE __m256i four_tables(const uint8_t *nibbles) {
    const __m256i evens = _mm256_add_epi8(QUARTER_NUMBERS, QUARTER_NUMBERS);
    const __m256i here = TWICE(1, -1, 0, 1, -1, 0, 1, -1, 1, -1, 0, 1, -1, 0, 1, -1);
    const __m256i below = TWICE(0, 0, 1, 1, 1, -1, -1, -1, 0, 0, 1, 1, 1, -1, -1, -1);

    const __m256i all = eight_bytes_repeated(nibbles);
    const __m256i first = _mm256_shuffle_epi8(all, evens);
    const __m256i second = _mm256_shuffle_epi8(all, evens | _mm256_set1_epi8(1));
    const __m256i sum =
        _mm256_add_epi8(_mm256_sign_epi8(first, here), _mm256_sign_epi8(second, below));
    return nibbles_mod3(_mm256_add_epi8(sum, _mm256_set1_epi8(0x66)));
}

INLINE void make_tables(workspace *w, const digits *b, size_t span) {
    repeat(w->cycle, b, span, NTRU_N + 32);
    for (size_t j = 0; j < NTRU_N; j += 32) {
        store(&w->nibbles[j], load(&b->c[j]) | _mm256_slli_epi16(load(&w->cycle[j]), 4));
    }
    store(&w->nibbles[NTRU_N], _mm256_setzero_si256());

    for (size_t j = 0; j < REACH; j += 8) {
        store(&w->tables[j / 2], four_tables(&w->nibbles[j]));
    }
}

INLINE void accumulate(workspace *w, size_t span) {
    for (size_t k = 0; k < span / 32; k++) {
        w->sums[k] = opaque_vector(_mm256_setzero_si256());
    }
    for (size_t j = 0; j < NTRU_N; j += 2 * GROUP) {
        __m256i tables[GROUP];
#pragma GCC unroll 6
        for (size_t i = 0; i < GROUP; i++) {
            tables[i] = eight_bytes_repeated(&w->tables[j / 2 + i]);
        }
        for (size_t k = 0; k < span / 32; k++) {
            const uint8_t *indices = &w->indices[REACH + 32 * k - j];
            __m256i sum = _mm256_setzero_si256();
#pragma GCC unroll 6
            for (size_t i = 0; i < GROUP; i++) {
                sum = _mm256_add_epi8(sum, _mm256_shuffle_epi8(tables[i], load(indices - 2 * i)));
            }
            w->sums[k] = nibbles_mod3(_mm256_add_epi8(w->sums[k], opaque_vector(sum)));
        }
    }
}

OWN_FRAME void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    const size_t span = needed == WHOLE ? WIDEST : SPAN((NTRU_N + 1) / 2);
    workspace w;

    make_indices(&w, a, span);
    make_tables(&w, b, span);
    accumulate(&w, span);
    for (size_t k = 0; k < span; k += 32) {
        store(&r->c[k], low_nibbles(w.sums[k / 32]));
        if (span + k < NTRU_N) {
            store(&r->c[span + k], high_nibbles(w.sums[k / 32]));
        }
    }
    finish_digits(r, r->c[NTRU_N - 1]);
}
