/* SPDX-License-Identifier: MIT */
/* The Cortex-M4's SIMD instructions, for C. */
#ifndef NTRU_M4_SIMD_H
#define NTRU_M4_SIMD_H

#include <stdint.h>

#include "common/base/secret.h"

#define SIMD_FUNCTION static inline __attribute__((always_inline)) uint32_t

#define SIMD_BINARY(name, instructions)                                                            \
    SIMD_FUNCTION name(uint32_t x, uint32_t y) {                                                   \
        uint32_t result;                                                                           \
        __asm__(instructions : "=r"(result) : "r"(x), "r"(y));                                     \
        return result;                                                                             \
    }

/* Adds each byte of y to that of x, mod 2^8. */
SIMD_BINARY(add_bytes, "uadd8 %0, %1, %2")

/* These add and subtract each halfword on its own, mod 2^16. */
SIMD_BINARY(add_halves, "uadd16 %0, %1, %2")
SIMD_BINARY(subtract_halves, "usub16 %0, %1, %2")

/* These join the low halves, or the high halves, of x and y. That of x goes below that of y. */
SIMD_BINARY(low_halves, "pkhbt %0, %1, %2, lsl #16")
SIMD_BINARY(high_halves, "pkhtb %0, %2, %1, asr #16")

/* These add bytes 0 and 2 of y, or bytes 1 and 3, to the two halves of x. */
SIMD_BINARY(add_even_bytes, "uxtab16 %0, %1, %2")
SIMD_BINARY(add_odd_bytes, "uxtab16 %0, %1, %2, ror #8")

/* Makes the compiler keep a constant in a register. That lets an operation shift its other
 * operand for free, and a multiplication stay one instruction. */
SIMD_FUNCTION in_register(uint32_t constant) {
    return opaque(constant);
}

/* Bytes of 2 or more become -1. */
SIMD_FUNCTION minus_one_from_two(uint32_t x) {
    uint32_t result;
    __asm__("usub8 %0, %1, %2\n\tsel %0, %3, %1"
            : "=&r"(result)
            : "r"(x), "r"(0x02020202), "r"(UINT32_MAX));
    return result;
}

/* Reduces each byte mod 3. A byte's third is its product with 171 / 512, which needs 16 bits. */
SIMD_FUNCTION bytes_mod3(uint32_t x) {
    const uint32_t mask = in_register(0x00ff00ff), factor = in_register(171);
    const uint32_t thirds = in_register(0x007f007f);
    const uint32_t even = (x & mask) * factor >> 9 & thirds;
    const uint32_t odd = (x >> 8 & mask) * factor >> 9 & thirds;
    return x - in_register(3) * (even | odd << 8);
}

#endif
