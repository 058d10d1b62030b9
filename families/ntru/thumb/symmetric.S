/* SPDX-License-Identifier: MIT */
@ mirror and conjugate of ring.h, which permute symmetric polynomials, a[i] = a[n - i], and
@ four_coefficients, which reads their norm.
@
@ In:     word-aligned digits: any values to permute, and below 3 to multiply.
@ Uses:   r0-r3, r12, flags. The last two save r4-r11, in 36 bytes of stack.
@ Timing: addresses depend on the stride, which is public, and on nothing else.

#include "families/ntru/sizes.h"
#include "common/base/thumb.inc"

#define HALF ((NTRU_N + 1) / 2)

@ mirror fills in the upper half of the polynomial at r0 from the lower. Word i goes, reversed, to
@ coefficients n - 4i - 3 to n - 4i.
function PRIVATE(mirror)
    .set .Lindex, HALF / 8 * 8
    .rept HALF % 8
    ldrb.w  r1, [r0, #.Lindex]
    strb.w  r1, [r0, #NTRU_N - .Lindex]
    .set .Lindex, .Lindex + 1
    .endr
    addw    r1, r0, #HALF / 8 * 8 - 8
    addw    r12, r0, #NTRU_N - HALF / 8 * 8 + 1
1:  ldr.w   r3, [r1, #4]
    ldr     r2, [r1], #-8
    rev     r3, r3
    rev     r2, r2
    str.w   r2, [r12, #4]
    str     r3, [r12], #8
    cmp     r1, r0
    bhs     1b
    movs    r1, #0                      @ coefficient 0 has landed in the padding
    strb    r1, [r0, #NTRU_N]
    bx      lr
end_function PRIVATE(mirror)

@ Finds the next source position, as n times the fraction in r3. That fraction wraps around by
@ itself, so no position needs reducing mod n.
.macro next_position index
    umull   r11, \index, r3, r12
    add.w   r3, r3, r2
.endm

@ conjugate gathers the lower half of r from a, and mirrors it. r0 = r, r1 = a, r2 = the stride.
function PRIVATE(conjugate)
    push.w  {r4-r11, lr}
    movw    r12, #NTRU_N
    mov.w   r3, #0
    mov.w   r9, r0
    addw    r10, r0, #(HALF - 1) / 4 * 4
    .irp index, r4, r5, r6, r7
    next_position \index
    .endr
1:  ldrb    r4, [r1, r4]
    ldrb    r5, [r1, r5]
    ldrb    r6, [r1, r6]
    ldrb    r7, [r1, r7]
    strb.w  r5, [r9, #1]
    strb.w  r6, [r9, #2]
    strb.w  r7, [r9, #3]
    cmp.w   r9, r10
    strb    r4, [r9], #4
    .irp index, r4, r5, r6, r7
    next_position \index
    .endr
    bne.w   1b
    pop.w   {r4-r11, lr}
    b.w     PRIVATE(mirror)
end_function PRIVATE(conjugate)

@ The product of two words has four coefficients in its low word, and three in its high. So a word
@ of a adds its low product with one word of b, and its high product with the word below, to the
@ bytes of r3. `above` holds the word of b above those that are loaded. r4 takes the low products
@ that are not needed.
.macro two_words above, next, last
    ldr     r5, [r1], #8
    ldr     r6, [r1, #-4]
    ldr     \next, [r2, #-4]
    ldr     \last, [r2, #-8]!
    mla     r3, r5, \above, r3
    umlal   r4, r3, r5, \next
    mla     r3, r6, \next, r3
    umlal   r4, r3, r6, \last
.endm

@ four_coefficients sums eight words at a time, to at most 8 * 4 * 4 in a byte. r0 = r, r1 = a,
@ r2 = b. The last words of a are padding, so what they meet does not matter.
function PRIVATE(four_coefficients)
    push.w  {r4-r11, lr}
    addw    r2, r2, #NTRU_PADDED_N
    ldr.w   r7, [r2]
    mov.w   r10, #0
    mov.w   r11, #0
    addw    lr, r1, #NTRU_N
1:  movs    r3, #0
    movs    r4, #0
    .rept 2
    two_words r7, r8, r9
    two_words r9, r8, r7
    .endr
    uxtab16 r10, r10, r3
    uxtab16 r11, r11, r3, ror #8
    cmp.w   r1, lr
    blo.w   1b
    strh    r10, [r0]
    strh    r11, [r0, #2]
    lsr     r10, r10, #16
    lsr     r11, r11, #16
    strh    r10, [r0, #4]
    strh    r11, [r0, #6]
    pop     {r4-r11, pc}
end_function PRIVATE(four_coefficients)
