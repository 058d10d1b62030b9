/* Ternary digits as signed numbers, four at a time. */
#ifndef NTRU_THUMB_TERNARY_H
#define NTRU_THUMB_TERNARY_H

#include "poly.h"
#include "simd.h"

/* 2 becomes 2 + 253. */
SIMD_FUNCTION signed_bytes(uint32_t digit_word) {
    return digit_word + (digit_word >> 1 & in_register(EACH_BYTE(1))) * in_register(253);
}

/* Coefficients 0 and 1, and 2 and 3, of a word of signed bytes. */
typedef struct {
    uint32_t low, high;
} four_halves;

static inline __attribute__((always_inline)) four_halves widen_bytes(uint32_t bytes) {
    const uint32_t even = add_even_bytes(0, bytes), odd = add_odd_bytes(0, bytes);
    return (four_halves){low_halves(even, odd), high_halves(even, odd)};
}

#endif
