/* SPDX-License-Identifier: MIT */
/* The product mod 8, from the one mod q: with three bits to a digit, look-ups as in mul_mod3.c
 * would be slower. */
#include "bytewise.h"
#include "families/ntru/ring.h"

INLINE void widen(poly *r, const digits *a) {
    for (size_t i = 0; i < NTRU_PADDED_N; i += 16) {
        store(&r->c[i], _mm256_cvtepu8_epi16(load_half(&a->c[i])));
    }
}

OWN_FRAME void mul_mod8(digits *r, const digits *a, const digits *b, extent needed) {
    const __m256i seven = _mm256_set1_epi16(7);
    poly x, y;

    (void)needed;
    widen(&x, a);
    widen(&y, b);
    mul_q(&x, &y);
    for (size_t i = 0; i < NTRU_N; i += 32) {
        store(&r->c[i], narrow(load(&x.c[i]) & seven, load(&x.c[i + 16]) & seven));
    }
    finish_digits(r, r->c[NTRU_N - 1]);
}

void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed) {
    mul_mod8(r, a, bits, needed);
}
