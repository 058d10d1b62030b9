/* SPDX-License-Identifier: MIT */
#include "ring.h"

#include "kernels.h"
#include "pack.h"

void ntru_m4_ees_multiply(const ees_set *set, uint16_t *result, uint16_t *operand,
                          const uint8_t *packed, const uint16_t *indices) {
    const uint8_t *const weights = set->weights;
    const uint16_t *const p2 = indices + 2 * weights[0], *const p3 = p2 + 2 * weights[1];

    ntru_m4_ees_unpack_poly(set, result, packed);
    ntru_m4_ees_convolve(operand, result, indices, weights[0], set->n, false);
    ntru_m4_ees_convolve(result, operand, p2, weights[1], set->n, false);
    ntru_m4_ees_unpack_poly(set, operand, packed);
    ntru_m4_ees_convolve(result, operand, p3, weights[2], set->n, true);
}
