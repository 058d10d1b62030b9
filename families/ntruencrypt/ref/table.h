/* SPDX-License-Identifier: MIT */
/* Tables with a secret index, which is below `size`. Each access passes over the whole table, so
 * every entry must have a value already. */
#ifndef NTRU_M4_EES_TABLE_H
#define NTRU_M4_EES_TABLE_H

#include <stddef.h>

#include "common/base/mask.h"

static inline uint8_t load_byte(const uint8_t *table, size_t size, mask_word index) {
    mask_word value = 0;
    for (mask_word i = 0; i < size; i++)
        value |= table[i] & mask_if_equal(opaque_word(i), index);
    return (uint8_t)value;
}

static inline void store_byte(uint8_t *table, size_t size, mask_word index, uint8_t value) {
    for (mask_word i = 0; i < size; i++)
        table[i] = (uint8_t)choose(mask_if_equal(opaque_word(i), index), value, table[i]);
}

static inline void store_word(uint16_t *table, size_t size, mask_word index, uint16_t value) {
    for (mask_word i = 0; i < size; i++)
        table[i] = (uint16_t)choose(mask_if_equal(opaque_word(i), index), value, table[i]);
}

#endif
