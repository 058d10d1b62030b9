/* SPDX-License-Identifier: MIT */
@ Routines of known cost and stack use, and two broken ones, for board.c.

#include "common/base/thumb.inc"

function count_down
    .balign 16                  @ The loop is the first word of a line of flash.
1:  subs    r0, #1
    bne     1b
    bx      lr
end_function count_down

function count_down_twice
    push    {r0, lr}
    bl      count_down
    ldr     r0, [sp]
    bl      count_down
    pop     {r0, pc}
end_function count_down_twice

function touch_stack
    sub     sp, r0
    str     r0, [sp]
    add     sp, r0
    bx      lr
end_function touch_stack

function recurse
    push    {r4, lr}
    bl      recurse
end_function recurse

function spin
1:  b       1b
end_function spin

function use_fpu
    vmov    s0, r0
    bx      lr
end_function use_fpu
