/* SPDX-License-Identifier: MIT */
@ void name(uint32_t t[2 words], const uint32_t a[words]): the Toeplitz matrix of a product mod
@ x^n - 1, for packed.inc. It is a's n digits twice over, the second copy starting at t[words].
@
@ In:     digits of `bits` bits, zero from n on. n bits is no multiple of 32.
@ Uses:   r0-r3, r12, flags. Saves r4-r9.

@ Copies `count` words of a to both places in t. The first copy is shifted: a product with
@ r12 = 2^shift gives both parts of a word, and r6 carries the high part to the next word.
.macro matrix_words count
    .if \count == 4
    ldmia.w r1!, {r2-r5}
    stmia.w r9!, {r2-r5}
    umull   r7, r8, r3, r12
    umull   r5, r3, r5, r12
    umlal   r6, r7, r2, r12
    umlal   r8, r5, r4, r12
    str.w   r7, [r0, #4]
    str.w   r8, [r0, #8]
    str.w   r5, [r0, #12]
    str     r6, [r0], #16
    mov.w   r6, r3
    .else
    .rept \count
    ldr     r2, [r1], #4
    str     r2, [r9], #4
    umull   r2, r3, r2, r12
    orrs    r2, r6
    mov     r6, r3
    str     r2, [r0], #4
    .endr
    .endif
.endm

@ The loop takes `turn` words at a time: 4, or 1 for less flash.
.macro packed_matrix name, words, n, bits, turn=4
    .set .Lgap, 32 * \words - \n * \bits
    .set .Lcopied, \words - .Lgap / 32
    function \name
    push.w  {r4-r9, lr}
    addw    r9, r0, #4 * \words
    movs    r6, #0
    .rept .Lgap / 32
    str     r6, [r0, #4 * (\words + .Lcopied)]
    stmia   r0!, {r6}
    .endr
    mov.w   r12, #1 << (.Lgap % 32)
    addw    lr, r1, #4 * (.Lcopied - .Lcopied % \turn)
    .balign 4
1:  matrix_words \turn
    cmp     r1, lr
    bne     1b
    matrix_words (.Lcopied%\turn)
    pop     {r4-r9, pc}
    end_function \name
.endm
