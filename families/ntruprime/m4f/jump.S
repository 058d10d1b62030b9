/* SPDX-License-Identifier: MIT */
@ int32_t divsteps_q(uint32_t *tape, int32_t delta, size_t steps). See jump.h for the tape.
@
@ A step of Bernstein and Yang replaces (f, g) by (f or g, (g0 f - f0 g) / x). Its cofactors undergo
@ the same, once they are moved by a place. So word i becomes the kept half of word i, below the
@ combination of word i + 1, all along the tape. A pass takes two steps, from right to left.
@ Each new g is scaled by 2^-16 and a sign, which its cofactors share.
@
@ Uses: r0-r12, lr, s0-s2. No branch or address depends on the tape or on delta.

#include "jump.h"
#include "reduce.inc"

#define first r2                            /* (f0, g0) at each of the two steps */
#define second r3
#define keep_first r4                       /* (1, 0) keeps f, and (0, 1) keeps g */
#define keep_second r5
#define carry_first r6                      /* the last combination, in the top half */
#define carry_second r7
#define between r8
#define bias r9                             /* q in the top half; it keeps every value positive */
#define modulus r10
#define place r11
#define left_end r12
#define delta lr

#define tape s0
#define steps_left s1
#define gap s2                              /* the two zeros after f and g */

@ Decides from (f0, g0) in `leading` whether a step keeps f or g, and updates delta.
.macro choose keep, leading
    eor     r1, \leading, bias
    lsr.w   r1, r1, #16
    mul     r1, r1, delta                   @ positive if delta is, and g0 is not zero
    mov.w   \keep, #1
    cmp     r1, #0
    itt     gt
    movgt.w \keep, #1 << 16
    rsbgt.w delta, delta, #0
    add.w   delta, delta, #1
.endm

@ Takes one word through one step. The result is its kept half below the combination of the word
@ before. The kept half is positive, so adding it leaves the top half alone.
.macro step result, word, leading, keep, carry
    smlad   \result, \word, \keep, \carry
    smlsdx  \carry, \word, \leading, bias
    montgomery \carry, \word, modulus
.endm

@ Takes `word`, at place + `at`, through both steps. `next` is fetched where the store is free.
.macro two_steps word, next, at
    step between, \word, first, keep_first, carry_first
    step \word, between, second, keep_second, carry_second
    ldr     \next, [place, #\at - 4]
    str.w   \word, [place, #\at]
.endm

function PRIVATE(divsteps_q)
    push    {r4-r11, lr}
    mov     delta, r1
    vmov    tape, r0
    vmov    steps_left, r2
    addw    r1, r0, #4 * (TAPE_F_COFACTORS - 2)
    vmov    gap, r1
    addw    left_end, r0, #4 * TAPE_G_COFACTORS
    load_modulus modulus
    lsr     bias, modulus, #16
    lsl     bias, bias, #16
    .balign 4
1:  addw    place, r0, #4 * (TAPE_F_COFACTORS - 7)
    ldr.w   first, [r0, #4 * TAPE_REMAINDERS]
    ldr.w   between, [r0, #4 * TAPE_REMAINDERS + 4]
    ldr.w   r0, [place, #28]
    choose keep_first, first
    smlsdx  second, between, first, bias
    montgomery second, between, modulus
    smlad   second, first, keep_first, second
    choose keep_second, second
    mov     carry_first, bias
    mov     carry_second, bias
    sub.w   left_end, left_end, #8

2:  two_steps r0, r1, 28
    two_steps r1, r0, 24
    two_steps r0, r1, 20
    two_steps r1, r0, 16
    two_steps r0, r1, 12
    two_steps r1, r0, 8
    two_steps r0, r1, 4
    two_steps r1, r0, 0
    cmp.w   place, left_end
    sub.w   place, place, #32
    bhi.w   2b

    vmov    r0, r1, tape, steps_left        @ both gaps have filled from the right
    vmov    r2, gap
    orr     r3, bias, bias, lsr #16
    strd    r3, r3, [r2, #-8]!
    strd    r3, r3, [r0, #4 * (TAPE_G_COFACTORS + 1)]
    subs.w  r1, r1, #2
    vmov    steps_left, gap, r1, r2
    bne.w   1b
    mov     r0, delta
    pop     {r4-r11, pc}
end_function PRIVATE(divsteps_q)
