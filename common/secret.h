/* Helpers for code that handles secrets. */
#ifndef NTRU_M4_SECRET_H
#define NTRU_M4_SECRET_H

#include <stddef.h>
#include <stdint.h>

#include "mask.h"

/* Keeps a function apart from its callers. A stack wipe in a caller then reaches its frame, buffers
 * of different functions do not add up, and a loop has all the registers to itself. Every function
 * with a buffer needs it, even if its callers are in other files: LTO inlines across them. */
#define OWN_FRAME __attribute__((noinline))

/* Marks bytes that come from secrets, but that a specification makes public. It does nothing: the
 * audit watches for the call. */
void ntru_m4_declassify(const void *bytes, size_t len);

/* These zero at least `bytes` of stack below the caller's frame. Those in assembly also clear the
 * scratch registers. */
void ntru_m4_wipe_stack_thumb(size_t bytes);
void ntru_m4_wipe_stack_fpu(size_t bytes);
void ntru_m4_wipe_stack_avr(size_t bytes);

/* It must be inlined, and take a multiple of any stack alignment: a frame of its own, or padding,
 * would leave a gap above the array. */
static inline __attribute__((always_inline)) void wipe_stack_portable(size_t bytes) {
    const size_t count = (size_t)opaque((uint32_t)bytes / 16 + 1) * 4;
    volatile uint32_t area[count];
    for (size_t i = 0; i < count; i++) {
        area[i] = 0;
    }
    (void)area;
#ifdef __ARM_ARCH_7EM__ /* C itself has no way to clear the scratch registers */
    __asm__ volatile("movs r0, #0; movs r1, #0; movs r2, #0; movs r3, #0; mov r12, r0;"
                     "mov lr, r0; msr APSR_nzcvqg, r0" ::
                         : "r0", "r1", "r2", "r3", "r12", "lr", "cc", "memory");
#endif
}

#endif
