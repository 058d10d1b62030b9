/* SPDX-License-Identifier: MIT */
/* Every decision that depends on a secret is made here, as a mask: all ones for yes, and 0 for no.
 *
 * An optimiser that knows a value to have only two states may branch on it, and Clang does where a
 * CPU has no conditional move. It learns that from a comparison, from a shift that leaves one bit
 * or spreads a sign, and from `& 1`. So these functions hide both what they take and what they
 * give. Other code never makes a mask of a secret bit or sign, nor multiplies by one. */
#ifndef NTRU_M4_MASK_H
#define NTRU_M4_MASK_H

#include <limits.h>
#include <stdint.h>

/* Masks are as wide as an int, since an AVR does 16 bits twice as fast as 32. */
#if UINT_MAX == UINT16_MAX
typedef uint16_t mask_word;
typedef int16_t signed_mask_word;
#define MASK_TOP_BIT 15
#else
typedef uint32_t mask_word;
typedef int32_t signed_mask_word;
#define MASK_TOP_BIT 31
#endif

#define MASK_FUNCTION static inline __attribute__((always_inline))

/* These two hide a value from the optimiser, at the cost of no instruction. */
MASK_FUNCTION uint32_t opaque(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

MASK_FUNCTION mask_word opaque_word(mask_word value) {
    __asm__("" : "+r"(value));
    return value;
}

/* Returns all ones if the top bit of x is set. */
MASK_FUNCTION mask_word mask_if_negative(mask_word x) {
    return opaque_word((mask_word)((signed_mask_word)opaque_word(x) >> MASK_TOP_BIT));
}

/* Returns all ones if the bit of x at a public place is set. */
MASK_FUNCTION mask_word mask_if_bit(mask_word x, unsigned place) {
    return mask_if_negative(x << (MASK_TOP_BIT - place));
}

/* Returns all ones if a < b. The top bit of each must be clear. */
MASK_FUNCTION mask_word mask_if_below(mask_word a, mask_word b) {
    return mask_if_negative(a - b);
}

MASK_FUNCTION mask_word mask_if_nonzero(mask_word x) {
    x = opaque_word(x);
    return mask_if_negative(x | (0 - x));
}

MASK_FUNCTION mask_word mask_if_equal(mask_word a, mask_word b) {
    return ~mask_if_nonzero(a ^ b);
}

/* Returns the bits of `yes` where the mask is set, and those of `no` elsewhere. */
MASK_FUNCTION mask_word choose(mask_word mask, mask_word yes, mask_word no) {
    return no ^ (opaque_word(yes ^ no) & mask);
}

MASK_FUNCTION mask_word negate_if(mask_word mask, mask_word x) {
    return (x ^ mask) - mask;
}

/* Only the mask is hidden here, so that a loop of swaps can still use vectors. */
MASK_FUNCTION void swap_if(mask_word mask, mask_word *a, mask_word *b) {
    const mask_word change = (*a ^ *b) & mask;
    *a ^= change;
    *b ^= change;
}

#endif
