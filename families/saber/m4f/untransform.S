/* SPDX-License-Identifier: MIT */
@ untransform of ring.h: from a sum of products to its coefficients, in place.
@
@ In:     r0 = the poly, word-aligned.
@ Method: a cyclic transform by decimation in time, whose butterflies are the forward ones and so
@         let no sum double from layer to layer. Its first pass has one twiddle other than 1. A
@         last pass twists block m by root^-m, undoes the factors 64 and 2^-32, and reduces.
@ Range:  exact for a sum of up to SABER_RANK products. twiddles.S lists the bounds.
@ Uses:   r0-r3, r12, s0, s2, flags. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "passes.inc"

@ Multiplies the block at an offset by the next twiddle, which leaves its integer coefficients.
.macro twist_block at
    ldr.w   r4, [r0, #\at]
    ldr.w   r5, [r0, #\at + 4]
    ldr.w   r6, [r0, #\at + 8]
    ldr.w   r7, [r0, #\at + 12]
    ldr.w   r3, [r1, #4]
    ldr.w   r2, [r1], #8
    store_waiting
    barrett r4, r4, r2, r3
    barrett r5, r5, r2, r3
    barrett r6, r6, r2, r3
    str.w   r4, [r0, #\at]
    str.w   r5, [r0, #\at + 4]
    str.w   r6, [r0, #\at + 8]
    smmulr  lr, r7, r3
    mul     r7, r7, r2
    mls     lr, lr, r12, r7
    defer_store (\at + 12)
.endm

function PRIVATE(untransform)
    push.w  {r4-r11, lr}
    point_at r1, ntru_m4_saber_inverse_twiddles
    ldr.w   r12, [r1], #4
    ldm.w   r1!, {r10, r11}
    advance_by WHOLE
  .irp word, 0, 4, 8, 12
    column  \word, BLOCK, (2 * BLOCK), plain=1
  .endr
    store_waiting
    in_steps_of (4 * BLOCK), WHOLE

    pass    4, BLOCK, (4 * BLOCK), (8 * BLOCK), apart=QUARTER
    pass    16, BLOCK, QUARTER, (2 * QUARTER)

    advance_by WHOLE
  .irp block, 0, 1, 2, 3
    twist_block (\block * BLOCK)
  .endr
    store_waiting
    in_steps_of (4 * BLOCK)
    pop.w   {r4-r11, pc}
end_function PRIVATE(untransform)
