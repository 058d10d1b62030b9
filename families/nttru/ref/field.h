/* SPDX-License-Identifier: MIT */
/* Arithmetic mod q, and ref's transformed form: c[3i] to c[3i + 2] is the remainder modulo the
 * i-th cubic, without a scale factor, and each lies in (-2^13, 2^13). */
#ifndef NTTRU_REF_FIELD_H
#define NTTRU_REF_FIELD_H

#include "families/nttru/poly.h"

#define roots PRIVATE(roots)
#define inverse_roots PRIVATE(inverse_roots)
#define last_factors PRIVATE(last_factors)

#define CUBICS (NTTRU_N / 3)
#define Q_INVERSE 57857U                     /* mod R */
#define MONTGOMERY_ONE ((1 << 16) % NTTRU_Q) /* R mod q */

/* The tables are centred, and carry a factor of R. The factors of x^768 - x^384 + 1 form a binary
 * tree, whose node k has the children 2k and 2k + 1. Node 1 splits into x^384 - roots[1] and
 * x^384 - (1 - roots[1]), and every later one into x^m - roots[k] and x^m + roots[k]. */
extern const int16_t roots[CUBICS], inverse_roots[CUBICS];

/* What undoes node 1, times R / 128: see inverse_ntt. */
extern const int16_t last_factors[3];

/* x / R mod q, of size at most |x| / R + q / 2, for |x| < 2^30 (Montgomery). */
static inline int16_t montgomery(int32_t x) {
    const int16_t multiple = (int16_t)((uint32_t)x * Q_INVERSE);
    return (int16_t)((x - multiple * NTTRU_Q) >> 16);
}

/* x mod q, centred, for |x| <= 2^16 (Barrett). */
static inline int16_t centred_q(int32_t x) {
    const int32_t reciprocal = ((1 << 26) + NTTRU_Q / 2) / NTTRU_Q;
    return (int16_t)(x - NTTRU_Q * ((x * reciprocal + (1 << 25)) >> 26));
}

#endif
