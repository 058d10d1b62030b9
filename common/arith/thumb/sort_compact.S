/* SPDX-License-Identifier: MIT */
@ void ntru_m4_sort_compact(uint32_t *words, size_t n): Batcher's merge exchange, in little flash.
@
@ In:     n > 1, and the array has room for 7 more words.
@ Out:    words[0..n) ascend as unsigned integers.
@ Method: Knuth's Algorithm 5.2.2M. A layer compares i with i + d wherever i & p = r. Four
@         comparators go at a time; those that run past the end meet padding, which sorts last.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 40 bytes of stack.
@ Timing: no branch or address depends on the words.

#include "common/base/thumb.inc"

low     .req r0
high    .req r1
p       .req r10
index   .req r11
stop    .req r12
ones    .req lr

@ Orders low[a] with high[a], and low[b] with high[b]. If two words are out of order, UMLAL moves
@ their difference from the one to the other.
.macro order_at a, b
    ldr     r2, [low, #4 * \a]
    ldr     r3, [high, #4 * \a]
    ldr     r4, [low, #4 * \b]
    ldr     r5, [high, #4 * \b]
    subs    r6, r2, r3
    it      hi
    umlalhi r2, r3, r6, ones
    subs    r6, r4, r5
    it      hi
    umlalhi r4, r5, r6, ones
    str     r2, [low, #4 * \a]
    str     r3, [high, #4 * \a]
    str     r4, [low, #4 * \b]
    str     r5, [high, #4 * \b]
.endm

@ Does a whole layer for p = 1 or 2. Four comparators then cover eight words, and the arguments are
@ the places of the last three.
.macro close_layer second, third, fourth
1:  order_at 0, \second
    order_at \third, \fourth
    adds    low, #32
    adds    high, #32
    cmp     high, stop
    blo     1b
    b       4f
.endm

@ All positions are in bytes. r7 = words, r8 = d, r9 = q, and the stack holds the largest p.
function ntru_m4_sort_compact
    push    {r3-r11, lr}
    mov     r7, r0
    add     stop, r0, r1, lsl #2
    mov     ones, #-1
    .irp word, 0, 1, 2, 3, 4, 5, 6
    str     ones, [stop, #4 * \word]
    .endr
    subs    r1, #1
    clz     r1, r1
    rsb     r1, r1, #33
    movs    r2, #1
    lsls    r2, r1
    str     r2, [sp]
    mov     p, r2

2:  ldr     r9, [sp]
    mov     r8, p
    mov     index, #0
3:  add     low, r7, index
    add     high, low, r8
    cmp     high, stop
    bhs     4f
    cmp     p, #8
    bhi     5f
    beq     6f
    close_layer 2, 4, 6
6:  close_layer 1, 4, 5

    @ A wider layer has runs of p comparators. This takes the same four from each run.
    .balign 4
5:  order_at 0, 1
    order_at 2, 3
    add     low, low, p, lsl #1
    add     high, high, p, lsl #1
    cmp     high, stop
    blo     5b
    add     index, #16
    sub     r2, p, #1
    tst     index, r2
    bne     3b

4:  mov     index, p
    subs    r8, r9, p
    lsr     r9, r9, #1
    bne     3b
    lsr     p, p, #1
    cmp     p, #4
    bhs     2b
    pop     {r3-r11, pc}
end_function ntru_m4_sort_compact
