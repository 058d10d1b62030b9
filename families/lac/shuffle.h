/* SPDX-License-Identifier: MIT */
/* Small polynomials, from a partial shuffle. Every implementation supplies these. Seeds and results
 * are secret: all that may show is whether a shuffle needs a further pass. */
#ifndef LAC_SHUFFLE_H
#define LAC_SHUFFLE_H

#include "poly.h"

#define draw_positions PRIVATE(draw_positions)
#define draw_small PRIVATE(draw_small)
#define small_from_positions PRIVATE(small_from_positions)

/* Draws 2w distinct numbers below n, in the order that the shuffle gives. */
void draw_positions(uint16_t positions[2 * LAC_W], const uint8_t seed[32]);

/* Draws the polynomial that has 1 at the first w of those positions, and -1 at the others. */
void draw_small(small *s, const uint8_t seed[32]);

/* Makes that polynomial from 2w little-endian 16-bit numbers at any address, which count mod n.
 * Repeats give some valid `small` of lower weight. */
void small_from_positions(small *s, const uint8_t *positions);

#endif
