/* SPDX-License-Identifier: MIT */
/* Polynomials as bit strings. */
#ifndef NTRU_M4_EES_PACK_H
#define NTRU_M4_EES_PACK_H

#include "params.h"

/* The bits of the last byte that a polynomial leaves over, at `width` bits a coefficient. */
static inline uint8_t spare_bits(const ees_set *set, uint8_t width) {
    return (uint8_t)((1U << (0U - (unsigned)set->n * width) % 8) - 1);
}

/* These pack a polynomial mod q into ciphertext_bytes, and unpack it. */
void ntru_m4_ees_pack_poly(const ees_set *set, uint8_t *bytes, const uint16_t *poly);
void ntru_m4_ees_unpack_poly(const ees_set *set, uint16_t *poly, const uint8_t *bytes);

/* Packs a polynomial mod 4 into low_bits_bytes. */
void ntru_m4_ees_pack_low_bits(const ees_set *set, uint8_t *bytes, const uint16_t *poly);

#endif
