/* SPDX-License-Identifier: MIT */
@ The bitsliced field of field.h. Each function is Horner's rule on a vector whose plane k stays in
@ r(4 + k). A step moves every plane up by one, for free where it also adds something.
@
@ Every function here:
@ In:     as field.h says. Vectors are word-aligned, and may hold any values.
@ Uses:   r0-r3, r12, s0-s9, flags. Saves r4-r11. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "families/lac/sizes.h"
#include "common/base/thumb.inc"

#if LAC_FIELD_BITS == 8
#define PLANES {r4-r11}
#define OPERAND {s0-s7}
#define TOP r11
#else
#define PLANES {r4-r12}
#define OPERAND {s0-s8}
#define TOP r12
#endif

@ Runs `step k, plane k, plane k - 1` for k from the top down to 1.
.macro each_upper_plane step
  .if LAC_FIELD_BITS == 9
    \step   8, r12, r11
  .endif
    \step   7, r11, r10
    \step   6, r10, r9
    \step   5, r9, r8
    \step   4, r8, r7
    \step   3, r7, r6
    \step   2, r6, r5
    \step   1, r5, r4
.endm

.macro clear k, plane, below
    mov.w   \plane, #0
.endm

@ Adds lr times plane k of the operand, which waits in the FPU for want of registers.
.macro shift_and_add k, plane, below
    vmov    \plane, s\k
    and     \plane, \plane, lr
    eor     \plane, \plane, \below
.endm

@ Does shift_and_add, and reduces: r3 is the plane that left the top, and it comes back wherever the
@ modulus has a term.
.macro multiply_step k, plane, below
    shift_and_add \k, \plane, \below
  .if (LAC_FIELD_MODULUS >> \k) & 1
    eor     \plane, \plane, r3
  .endif
.endm

function PRIVATE(multiply_lanes)
    push    {r4-r11, lr}
    vldm    r2, OPERAND
    each_upper_plane clear
    movs    r4, #0
    movs    r2, #4 * (LAC_FIELD_BITS - 1)
1:  mov.w   r3, TOP
    ldr     lr, [r1, r2]
    each_upper_plane multiply_step
    shift_and_add 0, r4, r3
    subs    r2, #4
    bpl     1b
    stm     r0, PLANES
    pop     {r4-r11, pc}
end_function PRIVATE(multiply_lanes)

@ In the loop, the top of r1 holds the bits of a byte that are still to come, and r3 counts down
@ all the bits.
function PRIVATE(reduce_in_lanes)
    push    {r4-r11, lr}
    vldm    r1, OPERAND
    vmov    s9, r0
    each_upper_plane clear
    mov.w   r4, #0
1:  ldrb    r1, [r2], #1
    lsls    r1, #24
    movs    r0, #8
2:  mov.w   lr, TOP
    each_upper_plane shift_and_add
    vmov    r4, s0
    and     r4, r4, lr
    eor     r4, r4, r1, asr #31
    lsls    r1, #1
    subs    r3, #1
    cbz     r3, 3f
    subs    r0, #1
    bne     2b
    b       1b
3:  vmov    r0, s9
    stm     r0, PLANES
    pop     {r4-r11, pc}
end_function PRIVATE(reduce_in_lanes)

@ Makes plane k of the product with alpha. r3 is the plane that left the top.
.macro alpha_step k, plane, below
  .if (LAC_FIELD_MODULUS >> \k) & 1
    eor     \plane, \below, r3
  .else
    mov     \plane, \below
  .endif
.endm

.macro add_planes first, second, third
  .ifnb \third
    ldm     r0!, {r1-r3}
    eor     \third, \third, r3
  .else
    ldm     r0!, {r1-r2}
  .endif
    eor     \first, \first, r1
    eor     \second, \second, r2
.endm

.macro gather k, plane, below
    orr     r4, r4, \plane
.endm

function PRIVATE(zero_lanes)
    push    {r4-r11, lr}
    vmov    s0, r1
    ldm     r0!, PLANES
    mov     lr, #LAC_ERRORS
1:  vmov    r1, s0
    cbz     r1, 3f
2:  mov     r3, TOP
    each_upper_plane alpha_step
    mov     r4, r3
    subs    r1, #1
    bne     2b
3:  add_planes r4, r5, r6
    add_planes r7, r8, r9
#if LAC_FIELD_BITS == 8
    add_planes r10, r11
#else
    add_planes r10, r11, r12
#endif
    subs    lr, lr, #1
    bne     1b
    each_upper_plane gather
    mvns    r0, r4
    pop     {r4-r11, pc}
end_function PRIVATE(zero_lanes)
