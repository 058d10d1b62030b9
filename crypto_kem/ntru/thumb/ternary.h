/* Ternary digits as signed numbers, four at a time. */
#ifndef NTRU_THUMB_TERNARY_H
#define NTRU_THUMB_TERNARY_H

#include "poly.h"
#include "simd.h"

/* A byte of 2 or more becomes -1. */
SIMD_FUNCTION signed_bytes(uint32_t digit_word) {
    uint32_t result;
    __asm__("usub8 %0, %1, %2\n\tsel %0, %3, %1"
            : "=&r"(result)
            : "r"(digit_word), "r"(EACH_BYTE(2)), "r"(UINT32_MAX));
    return result;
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
