/* SPDX-License-Identifier: MIT */
@ The passes over memory of sort.c, which describes the network (Batcher, 1968).
@ Data:   any unsigned 32-bit words, word-aligned, in rows of 16. Only sort_layer takes an
@         empty range.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 52 bytes of stack.
@ Timing: no branch or address depends on the words, and no load or store is conditional.

#include "sort.h"
#include "common/base/thumb.inc"

#define ROW_BYTES (4 * SORT_ROW)

at      .req r12                @ the words at hand
ones    .req lr                 @ 2^32 - 1

@ Puts the lesser word in lo and the greater in hi, in three cycles whether or not they swap.
@ Adding t (2^32 - 1) to the pair hi:lo takes t = lo - hi from lo, without a borrow, and gives it
@ to hi. It takes 8 bytes on low registers and otherwise 10, so `width` = .w can keep the loads and
@ stores that follow on word boundaries.
.macro order lo, hi, t, width
    subs\width \t, \lo, \hi
    it      hi
    umlalhi \lo, \hi, \t, ones
.endm

@ Orders each listed pair of registers in turn.
.macro network t, lo, hi, rest:vararg
    order   \lo, \hi, \t
  .ifnb \rest
    network \t, \rest
  .endif
.endm

@ Loads or stores at[stride * index], for each listed register and index.
.macro access op, stride, reg, index, rest:vararg
    \op     \reg, [at, #4 * \stride * (\index)]
  .ifnb \rest
    access  \op, \stride, \rest
  .endif
.endm

@ Orders eight words along the edges of a cube: the first layers of three merges.
.macro cube w0, w1, w2, w3, w4, w5, w6, w7, width
    order   \w0, \w1, r0, \width
    network r0, \w2,\w3, \w4,\w5, \w6,\w7
    network r0, \w0,\w2, \w1,\w3, \w4,\w6, \w5,\w7
    network r0, \w0,\w4, \w1,\w5, \w2,\w6, \w3,\w7
.endm

@ sort_each_row(words, end): sorts each row by Green's network of 60 comparators. Eleven words fit
@ in registers, so words 3-7 wait in memory for a time.
function ntru_m4_sort_each_row
    push    {r1, r4-r11, lr}
    mov.w   at, r0
    mov     ones, #-1
1:  ldm     at, {r1-r8}
    cube    r1, r2, r3, r4, r5, r6, r7, r8, .w
    add     r0, at, #ROW_BYTES / 2
    access  str, 1, r4,3, r5,4, r6,5, r7,6, r8,7
    ldm     r0, {r4-r11}
    cube    r4, r5, r6, r7, r8, r9, r10, r11

    @ The low end. Words 0-2 are in r1-r3 and words 8-15 in r4-r11.
    network r0, r1,r4, r2,r5, r3,r6, r2,r3
    access  ldr, 1, r0,4
    access  str, 1, r1,0
    network r1, r0,r8, r0,r4, r2,r0, r3,r4, r3,r0
    access  ldr, 1, r1,7
    access  str, 1, r2,1, r3,2, r0,4

    @ The high end. Words 7, 3, 5 and 6 come to r1, r2, r3 and r0.
    order   r1, r11, r0
    access  ldr, 1, r2,3, r3,5, r0,6
    access  str, 1, r11,15
    network r11, r2,r7, r3,r9, r0,r10, r9,r10, r1,r7, r1,r9, r7,r10, r7,r9
    access  ldr, 1, r11,4
    access  str, 1, r9,13

    @ The middle, with word 4 in r11.
    network r9, r3,r6, r0,r5, r2,r8
    network r9, r3,r0, r5,r6, r2,r4, r1,r8
    network r9, r0,r4, r6,r8, r2,r3, r1,r5
    network r9, r2,r11, r3,r0, r1,r4, r5,r6, r7,r8
    network r9, r0,r1, r4,r5
    ldr     r9, [sp]
    access  str, 1, r11,4, r3,5, r0,6, r1,7, r4,8, r5,9, r6,10, r7,11, r8,12, r10,14, r2,3
    add     at, #ROW_BYTES
    cmp     at, r9
    bne     1b
    pop     {r1, r4-r11, pc}
end_function ntru_m4_sort_each_row

@ Orders word i of the rows at r0 and r1, which is in lo and hi, and fetches word i + 1.
.macro layer_step i, lo, hi, next_lo, next_hi
    order   \lo, \hi, \next_lo
  .if \i + 1 < SORT_ROW
    ldr     \next_lo, [r0, #4 * (\i + 1)]
    ldr     \next_hi, [r1, #4 * (\i + 1)]
  .endif
    str     \lo, [r0, #4 * (\i)]
    str     \hi, [r1, #4 * (\i)]
.endm

@ sort_layer(words, end, d, period): orders (i, i + d) for the first d of every `period` words, as
@ long as i + d is before the end. All are whole rows, and there may be nothing to do.
function ntru_m4_sort_layer
    push    {r4-r9, lr}
    mov     r12, r1
    mov     ones, #-1
    b       2f
1:  ldr     r4, [r0]
    ldr     r5, [r1]
  .irp i, 0, 2, 4, 6, 8, 10, 12, 14
    layer_step \i, r4, r5, r6, r7
    layer_step (\i + 1), r6, r7, r4, r5
  .endr
    adds    r0, #ROW_BYTES
    adds    r1, #ROW_BYTES
    cmp     r0, r9
    bne     3f
    mov     r0, r8
2:  add     r8, r0, r3, lsl #2      @ the next period
    add     r1, r0, r2, lsl #2
    mov     r9, r1                  @ the end of the lower words of this one
3:  cmp     r1, r12
    blo     1b
    pop     {r4-r9, pc}
end_function ntru_m4_sort_layer

@ Each of these three macros applies a network to one column of words at the given stride. It
@ leaves the column's first word in r1, for its caller to store.
.macro split_8 stride
    access  ldr, \stride, r1,0, r2,1, r3,2, r4,3, r5,4, r6,5, r7,6, r8,7
    cube    r1, r2, r3, r4, r5, r6, r7, r8, .w
    access  str, \stride, r2,1, r3,2, r4,3, r5,4, r6,5, r7,6, r8,7
.endm

.macro split_4 stride
    access  ldr, \stride, r1,0, r2,1, r3,2, r4,3
    network r0, r1,r2, r3,r4, r1,r3, r2,r4
    access  str, \stride, r2,1, r3,2, r4,3
.endm

.macro merge_6 stride
    access  ldr, \stride, r1,0, r2,1, r3,2, r4,3, r5,4, r6,5
    network r0, r2,r4, r3,r5, r1,r2, r3,r4, r5,r6
    access  str, \stride, r2,1, r3,2, r4,3, r5,4, r6,5
.endm

@ Emits the body of a function (words, end) that applies the macro `column` to every column of each
@ group of `size` words.
.macro each_column column, stride, size
    push    {r4-r10, lr}
    mov     at, r0
    mov     r10, r1
    mov     ones, #-1
1:  add     r9, at, #4 * \stride
2:  \column \stride
    str     r1, [at], #4
    cmp     at, r9
    bne     2b
    add     at, #4 * (\size - \stride)
    cmp     at, r10
    blo     1b
    pop     {r4-r10, pc}
.endm

@ sort_split_A_to_B(words, end): for d = A, ..., B, orders (i, i + d) wherever i lacks the bit d.
@ The length is a multiple of 2B.
function ntru_m4_sort_split_16_to_64
    each_column split_8, 16, 128
end_function ntru_m4_sort_split_16_to_64

function ntru_m4_sort_split_128_to_256
    each_column split_4, 128, 512
end_function ntru_m4_sort_split_128_to_256

@ sort_merge_32_to_16(words, end): does layers 32 and 16 of each run of 128 words. They leave its
@ first and last rows alone.
function ntru_m4_sort_merge_32_to_16
    add     r0, r0, #ROW_BYTES
    each_column merge_6, 16, 128
end_function ntru_m4_sort_merge_32_to_16

@ The last four layers of a merge, d = 8, 4, 2, 1, run as a pipeline over a sequence of words.
@ Step j = 0..7 of each 16 words takes in words 8 + j and 16 + j and gives out 2j + 1 and 2j + 2.
@ After a layer the minimum goes on, and the maximum waits for the minimum that comes 4, 2 or 1
@ steps later. Two rings of registers make that periodic without a move:
@     x, x1, x2    word 8 + j, and the same register of one and two steps ago (r0-r3)
@     y, y4, y6    word 16 + j, and the same register of four and six steps ago (r8-r11, r4-r7)
@ x2 is free by now and serves the comparators.

@ Does layers 2 and 1, which leave the step's output in y6 and x1.
.macro last_layers x, x1, x2, y6
    network \x2, \y6,\x, \y6,\x1
.endm

@ Loads the next step's input, by index and register, and stores the output of step j.
.macro hand_over stride, j, lo, hi, next:vararg
    access  ldr, \stride, \next
    access  str, \stride, \lo,(2*\j+1), \hi,(2*\j+2)
.endm

.macro four_layers x, x1, x2, y, y4, y6
    order   \x, \y, \x2, .w
    order   \x, \y4, \x2, .w
    last_layers \x, \x1, \x2, \y6
.endm

.macro step stride, j, x, x1, x2, y, y4, y6, next_x, next_y
    four_layers \x, \x1, \x2, \y, \y4, \y6
    hand_over \stride, \j, \y6, \x1, \next_x,(9+\j), \next_y,(17+\j)
.endm

@ Takes a step in the last 16 words of a sequence, where there is no y, and from step 4 on no y4.
.macro closing_step stride, j, x, x1, x2, y4, y6, next_x
  .if \j < 4
    order   \x, \y4, \x2
  .endif
    last_layers \x, \x1, \x2, \y6
    hand_over \stride, \j, \y6, \x1, \next_x,(9+\j)
.endm

@ Emits the body of a function that runs the pipeline over sequences with the given stride.
@ In: r0 = the first sequence, r1 = bytes from a sequence to its last 16 words,
@     r2 = bytes from there to the next sequence, r3 = the sequence at which to stop.
.macro finish stride
    push    {r0-r11, lr}            @ the slot of r0 will hold the address of the last 16 words
    mov     at, r0
    mov     r8, r1
    mov.w   ones, #-1
    .balign 4
1:  add     r9, at, r8
    access  ldr, \stride, r3,1, r10,2, r11,3, r4,4, r5,5, r6,6, r7,7, r0,8
    str     r9, [sp]
    cmp.w   at, r9
    beq.w   3f

2:  access  ldr, \stride, r8,16
    @             j  x   x1  x2  y    y4   y6   next x, y
    step \stride, 0, r0, r3, r2, r8,  r4,  r10, r1, r9
    step \stride, 1, r1, r0, r3, r9,  r5,  r11, r2, r10
    step \stride, 2, r2, r1, r0, r10, r6,  r4,  r3, r11
    step \stride, 3, r3, r2, r1, r11, r7,  r5,  r0, r4
    step \stride, 4, r0, r3, r2, r4,  r8,  r6,  r1, r5
    step \stride, 5, r1, r0, r3, r5,  r9,  r7,  r2, r6
    step \stride, 6, r2, r1, r0, r6,  r10, r8,  r3, r7
    four_layers      r3, r2, r1, r7,  r11, r9
    ldr.w   r1, [sp]
    access  ldr, \stride, r0,24
    access  str, \stride, r9,15
  .if \stride == 1
    str     r2, [at, #ROW_BYTES]!
  .else                             @ too far for a write-back
    access  str, \stride, r2,16
    add     at, #\stride * ROW_BYTES
  .endif
    cmp.w   at, r1
    bne     2b

    @                     j  x   x1  x2  y4  y6   next x
3:  closing_step \stride, 0, r0, r3, r2, r4, r10, r1
    closing_step \stride, 1, r1, r0, r3, r5, r11, r2
    closing_step \stride, 2, r2, r1, r0, r6, r4,  r3
    closing_step \stride, 3, r3, r2, r1, r7, r5,  r0
    closing_step \stride, 4, r0, r3, r2,   , r6,  r1
    closing_step \stride, 5, r1, r0, r3,   , r7,  r2
    order   r2, r1, r0
    ldr.w   r8, [sp, #4]
    ldr     r4, [sp, #8]
    ldr     r5, [sp, #12]
    access  str, \stride, r2,13, r1,14
    add     at, r4
    cmp     at, r5
    bne     1b
    add     sp, #16
    pop     {r4-r11, pc}
.endm

@ sort_finish_runs(words, length, end): does layers 8 to 1 of each run. Runs fill the range exactly.
function ntru_m4_sort_finish_runs
    mov     r3, r2
    movs    r2, #ROW_BYTES
    rsb     r1, r2, r1, lsl #2
    finish  1
end_function ntru_m4_sort_finish_runs, stack=52

@ sort_finish_columns(words, length): does layers 128 to 16 of one run, a multiple of 256 words
@ long. If it is just 256, no comparator of layer 128 lies within it.
function ntru_m4_sort_finish_columns
    lsls    r1, #2
    sub     r1, #SORT_ROW * ROW_BYTES
    rsb     r2, r1, #4
    add     r3, r0, #ROW_BYTES
    finish  SORT_ROW
end_function ntru_m4_sort_finish_columns, stack=52
