/* SPDX-License-Identifier: MIT */
/* The steps that go coefficient by coefficient. Every implementation supplies these. All operands
 * are secret, and byte strings have any alignment. Coefficients run from 0 to 250. */
#ifndef LAC_COEFFICIENTS_H
#define LAC_COEFFICIENTS_H

#include "poly.h"

#define add_small PRIVATE(add_small)
#define hide_codeword PRIVATE(hide_codeword)
#define reveal_codeword PRIVATE(reveal_codeword)

/* What a codeword's 1 adds to a coefficient. */
#define LAC_HALF 125

/* r = r + e mod 251. */
void add_small(uint8_t *r, const small *e);

/* Adds e and 125 times the codeword, twice over, to the first coefficients of `shared`, and packs
 * the top four bits of each sum into LAC_CODE_BITS bytes. LAC adds an error of -1 as 250,
 * in a byte that wraps, so 125 and -1 make 119. */
void hide_codeword(uint8_t *tops, const uint8_t *shared, const small *e, const uint8_t *codeword);

/* Undoes hide_codeword, given a `shared` near the one used there. Some bits may come out wrong. */
void reveal_codeword(uint8_t *codeword, const uint8_t *shared, const uint8_t *tops);

#endif
