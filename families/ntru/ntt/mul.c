/* SPDX-License-Identifier: MIT */
/* The ternary product, through the set's plan (ntt.S) and fold.S. */
#include "common/arith/thumb/simd.h"
#include "families/ntru/ring.h"

typedef void half_product(uint16_t *out, uint32_t *work, const uint16_t *a, const uint32_t *t);
half_product PRIVATE(ntt_cyclic), PRIVATE(ntt_negacyclic);
void PRIVATE(ntt_fold)(poly *r, uint16_t *u, uint16_t *v);

#define GAP                                                                                        \
    (NTT_HALF - NTRU_N) /* it is odd, so each array starts one entry late, for alignment           \
                         */

typedef struct {
    union {
        uint32_t work[2 * NTT_HALF];
        uint16_t v[4 * NTT_HALF];
    } second;
    uint16_t u[1 + GAP + NTT_HALF + 2];
#if NTT_HALF > NTRU_PADDED_N /* the transform needs more padding than a poly has */
    union {
        poly a;
        uint16_t c[NTT_HALF];
    } copy;
#endif
} buffers;

/* Writes the digits to r as signed bytes, padded to the transform's length. t may lie further on in
 * r. */
static OWN_FRAME void sign_digits(uint32_t *r, const digits *t) {
    size_t i = 0;
    for (; i <= DIGIT_WORDS; i += 2) {
        const uint32_t first = t->words[i], second = t->words[i + 1];
        r[i] = minus_one_from_two(first);
        r[i + 1] = minus_one_from_two(second);
    }
    for (; i < NTT_HALF / 4; i++) {
        r[i] = opaque(0);
    }
}

OWN_FRAME void mul_ternary(poly *r, const poly *a, const digits *t) {
    buffers b;
    uint16_t *u = b.u + 1, *v = b.second.v + 2 * NTT_HALF + 1;

#if NTT_HALF > NTRU_PADDED_N
    b.copy.a = *a;
    for (size_t i = NTRU_PADDED_N; i < NTT_HALF; i++) {
        b.copy.c[i] = 0;
    }
    const uint16_t *padded = b.copy.c;
#else
    const uint16_t *padded = a->c;
#endif
    sign_digits(r->words, t);
    PRIVATE(ntt_cyclic)(u + GAP, b.second.work, padded, r->words);
    PRIVATE(ntt_negacyclic)(v + GAP, b.second.work, padded, r->words);
    PRIVATE(ntt_fold)(r, u, v);
}
