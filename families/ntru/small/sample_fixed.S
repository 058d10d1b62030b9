/* SPDX-License-Identifier: MIT */
@ sample_fixed_from of encode.h. It has the keys of thumb/sample_fixed.S, and makes one at a time.
@
@ In:     r0 = room, r1 = n - 1 fields of 30 bits; word-aligned. It reads the word after the last
@         field's first, whose other bits do not matter.
@ Uses:   r0-r3, r12, flags. Saves r4-r7. No FPU. 24 bytes of stack, plus the sort's.
@ Timing: no branch or address depends on the data.

#include "families/ntru/sizes.h"
#include "common/base/thumb.inc"

#if !NTRU_HRSS

#define KEYS (NTRU_N - 1)

to      .req r0
fields  .req r1
offset  .req r2                 @ tag + 2^31
bit     .req r3                 @ where the next field starts
stop    .req r7                 @ where the fields with this tag end

function PRIVATE(sample_fixed_from)
    push    {r0, r4-r7, lr}
    movs    bit, #0
    movw    stop, #30 * NTRU_WEIGHT / 2
    movw    lr, #30 * KEYS
    orr     offset, bit, #1 << 31
    adds    offset, #1
1:  lsrs    r4, bit, #5
    add     r4, fields, r4, lsl #2
    and     r6, bit, #31
    ldr     r5, [r4, #4]
    ldr     r4, [r4]
    lsrs    r4, r6
    rsb     r6, r6, #32
    lsls    r5, r6
    orrs    r4, r5
    eor     r4, offset, r4, lsl #2
    str     r4, [to], #4
    adds    bit, #30
    cmp     bit, stop
    bne     1b

    @ After w / 2 keys of tag 1 come as many of tag 2, and then the rest, of tag 0.
    lsls    stop, #1
    lsls    r4, offset, #31
    itet    eq
    moveq   stop, lr
    addne   offset, #1
    subeq   offset, #2
    cmp     bit, lr
    bne     1b

    ldr     r0, [sp]
    movw    r1, #KEYS
    bl      IMPL_SORT

    @ The tags of the sorted keys are the digits.
    pop     {r0}
    mov     r1, r0
    addw    r4, r0, #KEYS
1:  ldmia   r1!, {r2, r3}
    bfi     r2, r3, #8, #8
    and     r2, r2, #0x03030303
    strh    r2, [r0], #2
    cmp     r0, r4
    bne     1b
    pop     {r4-r7, pc}
end_function PRIVATE(sample_fixed_from), stack=24

#endif
