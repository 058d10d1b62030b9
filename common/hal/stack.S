/* SPDX-License-Identifier: MIT */
@ Stack measurement; see hal.h. In assembly, since C could not promise to use no stack itself.

#define OUTSIDE_THE_LIBRARY
#include "common/base/thumb.inc"

    .equ PAINT, 0xc5a7e39b

    .bss
    .balign 4
painted_top:
    .space 4

function hal_stack_paint
    mov     r0, sp
    ldr     r1, =painted_top
    str     r0, [r1]
    ldr     r1, =stack_bottom
    ldr     r2, =PAINT
1:  str     r2, [r1], #4
    cmp     r1, r0
    blo     1b
    bx      lr
    .ltorg
end_function hal_stack_paint

function hal_stack_used
    ldr     r0, =painted_top
    ldr     r0, [r0]
    ldr     r1, =stack_bottom
    ldr     r2, =PAINT
1:  ldr     r3, [r1]
    cmp     r3, r2
    bne     2f
    adds    r1, #4
    cmp     r1, r0
    blo     1b
2:  subs    r0, r1
    bx      lr
    .ltorg
end_function hal_stack_used
