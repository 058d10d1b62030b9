/* SPDX-License-Identifier: MIT */
/* The index generator (IGF-2): lists of places for ternary polynomials.
 *
 * A list has room for one more index than it is to hold. `marks` is n bytes of scratch. */
#ifndef NTRU_M4_EES_INDICES_H
#define NTRU_M4_EES_INDICES_H

#include "common/base/mask.h"
#include "expand.h"

/* Draws the index_count places of a polynomial in product form. */
void ntru_m4_ees_draw_product(const ees_set *set, uint16_t *list, uint8_t *marks, stream *source);

/* Draws `count` distinct places. */
void ntru_m4_ees_draw_places(const ees_set *set, uint16_t *list, uint8_t *marks, stream *source,
                             uint16_t count);

/* Copies the index_count places of a secret key. Returns a mask that is set if draw_product could
 * not have given them. The list then has other places, so that it is safe to use. */
mask_word ntru_m4_ees_load_product(const ees_set *set, uint16_t *list, uint8_t *marks,
                                   const uint16_t *stored);

#endif
