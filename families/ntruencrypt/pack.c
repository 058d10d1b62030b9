/* SPDX-License-Identifier: MIT */
#include "pack.h"

#include "bit_string.h"
#include "kernels.h"

void ntru_m4_ees_pack_poly(const ees_set *set, uint8_t *bytes, const uint16_t *poly) {
    const uint8_t blocks = (uint8_t)(set->n / BLOCK);
    ntru_m4_ees_pack_11(bytes, poly, blocks);
    ntru_m4_ees_pack(bytes + Q_BITS * blocks, poly + BLOCK * blocks, set->n % BLOCK, Q_BITS);
}

void ntru_m4_ees_unpack_poly(const ees_set *set, uint16_t *poly, const uint8_t *bytes) {
    const uint8_t blocks = (uint8_t)(set->n / BLOCK);
    ntru_m4_ees_unpack_11(poly, bytes, blocks);
    ntru_m4_ees_unpack(poly + BLOCK * blocks, bytes + Q_BITS * blocks, set->n % BLOCK, Q_BITS);
}

void ntru_m4_ees_pack_low_bits(const ees_set *set, uint8_t *bytes, const uint16_t *poly) {
    const uint8_t count = (uint8_t)low_bits_bytes(set);
    ntru_m4_ees_pack_2(bytes, poly, count);
    bytes[count - 1] &= (uint8_t)~spare_bits(set, 2);
}
