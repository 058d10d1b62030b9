/* SPDX-License-Identifier: MIT */
@ mirror and conjugate of ring.h: permutations of symmetric polynomials, a[i] = a[n - i].
@
@ In:     word-aligned digits. Any values.
@ Uses:   r0-r3, r12, flags. conjugate saves r4-r11, in 36 bytes of stack.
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
