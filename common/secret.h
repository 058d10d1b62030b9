/* Helpers for code that handles secrets. */
#ifndef NTRU_M4_SECRET_H
#define NTRU_M4_SECRET_H

#include <stddef.h>
#include <stdint.h>

/* Keeps a function's frame apart from its caller's, so that a stack wipe in the caller reaches it. */
#define OWN_FRAME __attribute__((noinline))

/* All ones if x is not 0, and otherwise 0. The compiler cannot see that there are only two
 * outcomes, so it cannot turn a use of the mask into a branch. */
static inline uint32_t mask_if_nonzero(uint32_t x) {
    uint32_t top = x | (0 - x);
    __asm__("" : "+r"(top));
    uint32_t mask = 0 - (top >> 31);
    __asm__("" : "+r"(mask));
    return mask;
}

/* These zero at least `bytes` of stack below the caller's frame. The Thumb-2 ones also clear the
 * scratch registers. */
void ntru_m4_wipe_stack_portable(size_t bytes);
void ntru_m4_wipe_stack_thumb(size_t bytes);

#endif
