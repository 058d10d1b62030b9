/* SPDX-License-Identifier: MIT */
/* Arithmetic in Z_q[x]/(x^n - 1) with an operand in product form: P1 * P2 + P3, where each of the
 * three is a list of the places of its ones and then of its minus ones. */
#ifndef NTRU_M4_EES_RING_H
#define NTRU_M4_EES_RING_H

#include "params.h"

/* result = packed * (P1 * P2 + P3), and `operand` = packed, unpacked. Reading the packed operand
 * twice spares a third polynomial. */
void ntru_m4_ees_multiply(const ees_set *set, uint16_t *result, uint16_t *operand,
                          const uint8_t *packed, const uint16_t *indices);

#endif
