/* SPDX-License-Identifier: MIT */
/* Between coefficients and bit strings. */
#include "families/ntruencrypt/bit_string.h"
#include "families/ntruencrypt/kernels.h"

void ntru_m4_ees_pack_11(uint8_t *bytes, const uint16_t *poly, uint8_t blocks) {
    ntru_m4_ees_pack(bytes, poly, (size_t)BLOCK * blocks, Q_BITS);
}

void ntru_m4_ees_unpack_11(uint16_t *poly, const uint8_t *bytes, uint8_t blocks) {
    ntru_m4_ees_unpack(poly, bytes, (size_t)BLOCK * blocks, Q_BITS);
}

void ntru_m4_ees_pack_2(uint8_t *bytes, const uint16_t *poly, uint8_t count) {
    ntru_m4_ees_pack(bytes, poly, (size_t)4 * count, 2);
}
