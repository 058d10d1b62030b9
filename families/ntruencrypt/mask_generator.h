/* SPDX-License-Identifier: MIT */
/* The mask generator (MGF-TP-1). */
#ifndef NTRU_M4_EES_MASK_GENERATOR_H
#define NTRU_M4_EES_MASK_GENERATOR_H

#include "expand.h"

/* The n trits that hide a message, from the low bits of r * h; up to four more are written. `area`
 * is SEED_AREA bytes of scratch. */
void ntru_m4_ees_draw_mask(const ees_set *set, uint8_t *trits, uint8_t *area,
                           const uint8_t *low_bits);

#endif
