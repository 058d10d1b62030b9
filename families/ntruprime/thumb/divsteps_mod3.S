/* SPDX-License-Identifier: MIT */
@ Batches of 32 division steps mod 3. invert_mod3.c has the method and the types.
@
@ In:     word-aligned pointers; a batch is aligned to 32 bytes, which is how its end is found.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 44 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "families/ntruprime/sizes.h"
#include "common/base/thumb.inc"

@ g += f if the top bit of `add` is set, and f = the old g if the GE flags are. Spoils r11 and r12.
.macro eliminate add, f_nonzero, f_negative, g_nonzero, g_negative
    and.w   r11, \f_nonzero, \add, asr #31
    eor.w   r12, \f_negative, \g_negative
    sel     \f_nonzero, \g_nonzero, \f_nonzero
    sel     \f_negative, \g_negative, \f_negative
    eor.w   r12, r12, \g_nonzero
    and.w   r12, r12, r11               @ where the sign changes; no such sum is zero
    eor.w   \g_negative, \g_negative, r12
    eor.w   \g_nonzero, \g_nonzero, r11
    orr.w   \g_nonzero, \g_nonzero, r12
.endm

@ uint32_t decide_steps(batch *steps, const run pair[2], uint32_t minus_delta): writes the
@ decisions that the leading coefficients of f and g call for, and returns the new -delta.
@
@     r0  where the decisions go      r1  their bits      r2  -delta      r4, r5  f      r6, r7  g
    function PRIVATE(decide_steps)
    push.w  {r4-r7, r11, lr}
    ldmia.w r1, {r4-r7}
1:  mov.w   r1, #0
    .rept 4
    eor.w   r3, r5, r7
    bic.w   r3, r6, r3                  @ negate, if the leading coefficients are equal
    asrs.w  r3, r3, #32
    eors    r5, r3
    adcs    r1, r1
    and.w   r3, r6, r2                  @ replace, if g leads with no 0 and delta > 0
    asrs.w  r3, r3, #32
    eor.w   r2, r2, r3
    sbc     r2, r2, #0                  @ delta = 1 - delta if so, and otherwise 1 + delta
    uadd16  r3, r3, r3
    adcs    r1, r1
    cmn     r6, r6                      @ add
    adc.w   r1, r1, r1
    eliminate r6, r4, r5, r6, r7
    lsls    r6, #1
    lsls    r7, #1
    .endr
    lsl.w   r1, r1, #4
    orr.w   r1, r1, r1, lsl #16
    str     r1, [r0], #4
    tst     r0, #31
    bne.w   1b
    mov     r0, r2
    pop     {r4-r7, r11, pc}
    end_function PRIVATE(decide_steps)

@ Applies the decision at the top of r10 to a block.
@ Moving g forward makes its odd words the even ones, so only the other two shift. One ring of
@ carries runs through them and the queues: each queue fills with what the other held.
.macro step even_nonzero, odd_nonzero, even_negative, odd_negative
    eor.w   r2, r2, r10, asr #31
    eor.w   r3, r3, r10, asr #31
    uadd16  r10, r10, r10
    uadd16  r10, r10, r10
    eliminate r10, r0, r2, \even_nonzero, \even_negative
    eliminate r10, r1, r3, \odd_nonzero, \odd_negative
    adcs.w  \even_nonzero, \even_nonzero, \even_nonzero
    adcs.w  r9, r9, r9
    adcs.w  \even_negative, \even_negative, \even_negative
    adcs.w  r8, r8, r8
.endm

.macro four_steps
    ldr     r10, [lr], #4
    step    r4, r5, r6, r7
    uadd16  r10, r10, r10
    step    r5, r4, r7, r6
    uadd16  r10, r10, r10
    step    r4, r5, r6, r7
    uadd16  r10, r10, r10
    step    r5, r4, r7, r6
.endm

@ void apply_steps(block *first, block *end, const batch *steps): takes each block through the
@ steps, from end - 1 down to first < end. A block stays in registers all the while. The
@ coefficients that leave its g wait in two queues, and enter the next block's g one at a time.
@
@     r0-r3   f: even and odd `nonzero`, then even and odd `negative`      r4-r7   g, likewise
@     r8, r9  the queues      r10  a word of decisions      lr  where the next one is
    function PRIVATE(apply_steps)
    push.w  {r0, r1, r4-r11, lr}
    ldrd    r9, r8, [r2, #32]
    mov.w   r11, r1
    mov.w   lr, r2
1:  ldmdb   r11!, {r0-r7}
    str.w   r11, [sp, #4]
    adds.w  r12, r9, r9
    mov.w   r9, r8
    mov.w   r8, r12
2:  .rept IMPL_UNROLL(2)
    four_steps
    .endr
    tst     lr, #31                     @ unlike cmp, it keeps the carry
    bne.w   2b
    ldr.w   r11, [sp, #4]
    ldr.w   r12, [sp]
    sub.w   lr, lr, #32
    stmia.w r11, {r0-r7}
    cmp.w   r11, r12
    bne.w   1b
    add     sp, #8
    pop     {r4-r11, pc}
    end_function PRIVATE(apply_steps)
