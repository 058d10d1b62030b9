/* SPDX-License-Identifier: MIT */
/* The standard's bit strings: highest bit first, and then zeros up to a whole byte. */
#ifndef NTRU_M4_EES_BIT_STRING_H
#define NTRU_M4_EES_BIT_STRING_H

#include <stddef.h>
#include <stdint.h>

/* These pack and unpack the low `width` bits, from 1 to 16, of `count` values. */
void ntru_m4_ees_pack(uint8_t *bytes, const uint16_t *values, size_t count, uint8_t width);
void ntru_m4_ees_unpack(uint16_t *values, const uint8_t *bytes, size_t count, uint8_t width);

#endif
