/* SPDX-License-Identifier: MIT */
/* Polynomials mod x^256 + 1. A small or a poly may lie in a caller's array of bytes. */
#ifndef SABER_POLY_H
#define SABER_POLY_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

/* A secret, at any address. Coefficient 2i is the low nibble of byte i, in two's complement. */
typedef struct __attribute__((may_alias)) {
    uint8_t nibbles[PACKED_BYTES(4)];
} small;

/* Coefficients, or a transform. Between the two it also serves as room for shorter things. */
typedef union __attribute__((may_alias)) {
    int32_t words[SABER_N];
    uint8_t bytes[4 * SABER_N];
    small secrets[8];
} poly;

/* A secret with half of its transform. */
typedef struct {
    int32_t half[SABER_N / 2];
    small whole;
} half_kept;

#endif
