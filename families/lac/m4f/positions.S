/* SPDX-License-Identifier: MIT */
@ These functions turn draws into positions, and positions into a small polynomial.
@
@ Both functions:
@ Uses:   r0-r3, r12, flags. Save r4-r11. No FPU.
@ Timing: no branch or address depends on the data.

#include "draws.h"
#include "common/arith/thumb/loop.inc"

@ trace_draws: position p is draws[p], traced back through the exchanges i = p - 1, ..., 0. It
@ always exceeds i, so it moves only if it equals draws[i], and then to i.
@ In:     r0 = a list of draws, which the positions replace.
@
@ Four exchanges at a time go over all later entries. r4-r7 hold their draws and r8-r11 their
@ indices, each in both halves. lr is 0.

@ Replaces each half of `pair` that equals the draw by the index.
.macro undo pair, draw, index
    eor     r12, \pair, \draw
    usub16  r12, lr, r12
    sel     \pair, \index, \pair
.endm

@ Undoes the exchange of the pair's first entry in its second entry, and keeps the first.
.macro undo_within pair, draw, index
    undo    \pair, \draw, \index
    pkhbt   \pair, \draw, \pair
.endm

function PRIVATE(trace_draws)
    push    {r4-r11, lr}
    add     r1, r0, #2 * WEIGHT
    mov     lr, #0
    set_word r8, EACH_HALF(WEIGHT - 4)
1:  add     r9, r8, #EACH_HALF(1)
    add     r10, r8, #EACH_HALF(2)
    add     r11, r8, #EACH_HALF(3)
    sub     r0, r1, #2 * WEIGHT
    add     r0, r0, r8, lsr #15
    ldr     r2, [r0]
    ldr     r3, [r0, #4]
    pkhbt   r4, r2, r2, lsl #16
    pkhtb   r5, r2, r2, asr #16
    pkhbt   r6, r3, r3, lsl #16
    pkhtb   r7, r3, r3, asr #16
    undo_within r3, r6, r10
    undo    r3, r5, r9
    undo    r3, r4, r8
    undo_within r2, r4, r8
    b       3f
    .balign 4
2:  ldr     r2, [r0]
    ldr     r3, [r0, #4]
  .irp pair, r2, r3
    undo    \pair, r7, r11
    undo    \pair, r6, r10
    undo    \pair, r5, r9
    undo    \pair, r4, r8
  .endr
3:  str.w   r3, [r0, #4]
    str     r2, [r0], #8
    cmp     r0, r1
    bne     2b
    subs    r8, r8, #EACH_HALF(4)
    bpl     1b
    pop     {r4-r11, pc}
end_function PRIVATE(trace_draws)

@ small_from_positions: eight words of a plane at a time go through w positions, in r4-r11.
@ In:     r1 = 2w little-endian halfwords of any value, at any address.
@ Out:    r0 = a small, word-aligned.

#define PLANE (LAC_N / 8)

@ Sets the bit of the next position, if it lies in the words r4-r11.
@ r2 is the position's bit, in reverse order. r3 is that, rotated right by the distance from word r4
@ to the position's word, so the two meet for that word alone. r12 is 2^31, and the low byte of lr
@ the number of word r4. The rest of lr counts.
.macro mark
    ldrh    r3, [r1], #2
    ror     r2, r12, r3
    ubfx    r3, r3, #5, #LOG_N - 5
    sub     r3, r3, lr
    ror     r3, r2, r3
    and     r0, r2, r3
    orr.w   r4, r4, r0
    .set .Ldistance, 1
  .irp word, r5, r6, r7, r8, r9, r10, r11
    and     r0, r2, r3, ror #32 - .Ldistance
    orr.w   \word, \word, r0
    .set .Ldistance, .Ldistance + 1
  .endr
.endm

function PRIVATE(small_from_positions)
    push    {r0, r4-r11, lr}
    mov     r12, #1 << 31
    mov     lr, #0
1:
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    movs    \word, #0
  .endr
    add     lr, lr, #(LAC_W / 2 - 1) * 256
    .balign 4
2:  mark
    mark
    subs    lr, lr, #256
    bpl.w   2b
    uxtb    lr, lr
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    rbit    \word, \word
  .endr
    ldr     r0, [sp]
    stm     r0!, {r4-r11}
    str     r0, [sp]
    @ The second plane starts at number 32, which rotates as 0 does, and has the next w positions.
    add     lr, lr, #8
    tst     lr, #LAC_N / 32 - 1
    ite     ne
    subne   r1, r1, #2 * LAC_W
    addeq   lr, lr, #32 - LAC_N / 32
    cmp     lr, #64
    bne     1b

    @ The first plane has only the 1s so far.
    sub     r1, r0, #PLANE
3:  ldr     r2, [r0, #-4]!
    ldr     r3, [r0, #-PLANE]
    orrs    r3, r2
    str     r3, [r0, #-PLANE]
    cmp     r0, r1
    bne     3b
    pop     {r0, r4-r11, pc}
end_function PRIVATE(small_from_positions)
