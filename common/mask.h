/* Masks and selections that depend on secrets. */
#ifndef NTRU_M4_MASK_H
#define NTRU_M4_MASK_H

#include <stdint.h>

/* Hides a value from the optimiser, which might otherwise turn a mask into a branch. */
static inline __attribute__((always_inline)) uint32_t opaque(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

/* All ones if x is not 0, and otherwise 0. */
static inline uint32_t mask_if_nonzero(uint32_t x) {
    return opaque(0 - (opaque(x | (0 - x)) >> 31));
}

#endif
