/* SPDX-License-Identifier: MIT */
/* The steps that both forms of the DPKE take: dpke.c and small/dpke.c. */
#ifndef NTRU_DPKE_STEPS_H
#define NTRU_DPKE_STEPS_H

#include "dpke.h"
#include "encode.h"
#include "ring.h"

static OWN_FRAME void add_packed_lift(poly *c, const uint8_t *packed, int32_t sign) {
    digits m;

    unpack3(&m, packed);
    add_lift(c, &m, sign);
}

/* Ciphertexts whose pad bits are not 0 are invalid. */
static inline uint32_t pad_bits(const uint8_t *ct) {
    return ct[NTRU_PACKQ_BYTES - 1] >> (8 - NTRU_PAD_BITS);
}

/* Finds m = (c f mod q) / f mod 3, and packs it too. Returns non-zero if m is invalid. m and the
 * working space `key` may be the halves of cf. */
static inline uint32_t find_message(uint8_t *packed, digits *m, digits *key, const poly *cf,
                                    const uint8_t *sk) {
    centred_mod3(m, cf);
    unpack3(key, sk + SK_F_INVERSE);
    mul_mod3(m, m, key, WHOLE);
    reduce_to_ternary(m);
    pack3(packed, m);
    return NTRU_HRSS ? 0 : weight_error(m);
}

#endif
