/* SPDX-License-Identifier: MIT */
@ The two functions of divsteps_mod2.h, which has their contracts (Bernstein and Yang, TCHES 2019).
@
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 36 bytes of stack.
@ Timing: no branch or address depends on the data. What an IT block skips takes its cycle anyway.

#include "common/base/thumb.inc"

@ r0 = choices, r1 = f, r2 = g, r3 = lead. r4 collects the choices, and r12 counts the steps.
function ntru_m4_choose_divsteps
    push    {r4-r7}
    mov     r12, #32
    movs    r4, #0
1:
  .rept 4
    and     r5, r1, r2, asr #31
    and.w   r6, r2, r3
    adds    r7, r2, r2                  @ Add if g has its leading term,
    adcs    r4, r4
    adds    r6, r6, r6                  @ and exchange if its degree is also the lower.
    itt     cs
    movcs   r1, r2
    negcs   r3, r3
    adcs    r4, r4
    subs    r3, #1
    eor     r2, r7, r5, lsl #1
  .endr
    sub     r12, #4
    tst     r12, #15
    bne     1b
    stm     r0!, {r4}
    cmp     r12, #0
    bne     1b
    mov     r0, r3
    pop     {r4-r7}
    bx      lr
end_function ntru_m4_choose_divsteps

@ A block stays in r0-r7 for all 32 steps. The bits that leave its top wait in a word, and enter the
@ block above at the same steps.
choices .req r8                 @ of the steps to come, from the top down
carries .req r9                 @ coming in at the top, and going out at the bottom
block   .req r10
stop    .req r11
table   .req r12

@ f is in r0, r2, r4 and r6, and g in r1, r3, r5 and r7. After g += f, f += g leaves the old g in f.
@ The shift brings a step's two choices to the flags C and N.
.macro divstep shift
    lsls    choices, choices, #\shift
    itttt   cs
    eorcs   r1, r0
    eorcs   r3, r2
    eorcs   r5, r4
    eorcs   r7, r6
    itttt   mi
    eormi   r0, r1
    eormi   r2, r3
    eormi   r4, r5
    eormi   r6, r7
    adds.w  carries, carries, carries
    adcs    r1, r1
    adcs    r3, r3
    adcs    r5, r5
    adcs    r7, r7
    adc     carries, carries, #0
.endm

function ntru_m4_replay_divsteps
    push.w  {r4-r11, lr}
    mov     block, r0
    mov     stop, r1
    mov     table, r2
    mov     carries, r3
1:  ldm     block, {r0-r7}
  .irp offset, 0, 4
    ldr.w   choices, [table, #\offset]
    bl      2f
    lsl.w   choices, choices, #1
    bl      2f
  .endr
    stm     block!, {r0-r7}
    cmp     block, stop
    blo     1b
    pop.w   {r4-r11, pc}

2:  divstep 1
  .rept 7
    divstep 2
  .endr
    bx      lr
end_function ntru_m4_replay_divsteps
