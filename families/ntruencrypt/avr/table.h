/* SPDX-License-Identifier: MIT */
/* The functions of ref/table.h, by SECRET ADDRESSES. An AVR has no cache, so each address takes the
 * same time. The bytes are volatile, or a loop of these might become a call of libc that branches
 * on its pointers. */
#ifndef NTRU_M4_EES_TABLE_H
#define NTRU_M4_EES_TABLE_H

#ifndef __AVR__
#error "NTRUEncrypt's avr implementation has secret addresses, and is for an AVR alone"
#endif

#include <stddef.h>

#include "common/base/mask.h"

MASK_FUNCTION uint8_t load_byte(const volatile uint8_t *table, size_t size, mask_word index) {
    (void)size;
    return table[index];
}

MASK_FUNCTION void store_byte(volatile uint8_t *table, size_t size, mask_word index,
                              uint8_t value) {
    (void)size;
    table[index] = value;
}

MASK_FUNCTION void store_word(uint16_t *table, size_t size, mask_word index, uint16_t value) {
    (void)size;
    table[index] = value;
}

#endif
