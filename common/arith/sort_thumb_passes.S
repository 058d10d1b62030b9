@ The passes over memory of sort_thumb.c, which describes the network (Batcher, 1968).
@ Data:   any unsigned 32-bit words, word-aligned, in rows of 16. No range may be empty.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 52 bytes of stack.
@ Timing: no branch or address depends on the words, and no load or store is conditional.

#include "sort_thumb.h"
#include "thumb.inc"

#define ROW_BYTES (4 * SORT_ROW)

at      .req r12                @ the words at hand
ones    .req lr                 @ 2^32 - 1

@ The comparator, in three cycles whether or not it swaps: lo, hi = min, max.
@ Adding t (2^32 - 1) to the pair hi:lo takes t = lo - hi from lo, without a borrow, and gives it
@ to hi. An odd number of wide comparators would misalign what follows; `width` can even it out.
.macro order lo, hi, t, width
    subs\width \t, \lo, \hi
    it      hi
    umlalhi \lo, \hi, \t, ones
.endm

@ Comparators on each listed pair of registers in turn.
.macro network t, lo, hi, rest:vararg
    order   \lo, \hi, \t
  .ifnb \rest
    network \t, \rest
  .endif
.endm

@ A load or store for each listed register and index, of at[stride * index].
.macro access op, stride, reg, index, rest:vararg
    \op     \reg, [at, #4 * \stride * (\index)]
  .ifnb \rest
    access  \op, \stride, \rest
  .endif
.endm

@ sort_each_row(words, end): sorts each row by Green's network of 60 comparators.
function ntru_m4_sort_each_row
    push    {r0, r1, r4-r11, lr}
    mov     at, r0
    mov     r9, r1
    mov.w   ones, #-1

    @ The first three layers order each half row along the edges of a cube.
1:  ldm     at, {r1-r8}
    network r0, r1,r2, r3,r4, r5,r6, r7,r8
    network r0, r1,r3, r2,r4, r5,r7, r6,r8
    network r0, r1,r5, r2,r6, r3,r7, r4,r8
    stm     at!, {r1-r8}
    cmp     at, r9
    bne     1b
    ldr.w   at, [sp]

    @ Word i is in ri for i = 3 and 5-11. The low end settles first, with words 0, 1, 2, 4, 12 in
    @ r3, r5, r6, r7, r4. Word 4 then waits in memory.
2:  access  ldr, 1, r3,0, r8,8, r5,1, r9,9, r6,2, r10,10, r7,4, r4,12
    network r0, r3,r8, r5,r9, r6,r10, r7,r4
    network r0, r5,r6, r7,r8, r5,r7, r6,r8, r6,r7
    access  ldr, 1, r1,7, r2,15
    access  str, 1, r3,0, r5,1, r6,2, r7,4

    @ The high end, with words 13 and 14 in r1 and r2.
    order   r1, r2, r0
    mov     r7, r1
    access  ldr, 1, r3,3, r11,11, r5,5, r1,13, r6,6
    access  str, 1, r2,15
    network r0, r3,r11, r5,r1
    access  ldr, 1, r2,14
    network r0, r6,r2, r1,r2, r7,r11, r7,r1, r11,r2, r11,r1
    access  ldr, 1, r0,4
    access  str, 1, r1,13, r2,14

    @ The middle, with word 4 in r0.
    network r1, r5,r10, r6,r9, r3,r4
    network r1, r5,r6, r9,r10, r3,r8, r7,r4
    network r1, r6,r8, r10,r4, r3,r5, r7,r9
    network r1, r3,r0, r5,r6, r7,r8, r9,r10, r11,r4
    network r1, r6,r7, r8,r9
    ldr     r1, [sp, #4]
    access  str, 1, r3,3, r0,4, r5,5, r6,6, r7,7, r8,8, r9,9, r10,10, r11,11, r4,12
    add     at, #ROW_BYTES
    cmp     at, r1
    bne     2b
    pop     {r0, r1, r4-r11, pc}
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

@ sort_layer(words, end, d): orders (i, i + d) wherever i lacks the bit d and i + d is before the
@ end. d is a power of two, at least a row.
function ntru_m4_sort_layer
    push    {r4-r7, lr}
    mov     r12, r1
    mov.w   ones, #-1
    lsls    r2, #2
    adds    r1, r0, r2
1:  mov     r3, r1                  @ where the lower run of this pair ends
2:  ldr     r4, [r0]
    ldr     r5, [r1]
  .irp i, 0, 2, 4, 6, 8, 10, 12, 14
    layer_step \i, r4, r5, r6, r7
    layer_step (\i + 1), r6, r7, r4, r5
  .endr
    adds    r0, #ROW_BYTES
    adds    r1, #ROW_BYTES
    cmp     r1, r12
    bhs     3f
    cmp     r0, r3
    bne     2b
    mov     r0, r1
    add     r1, r2
    cmp     r1, r12
    blo     1b
3:  pop     {r4-r7, pc}
end_function ntru_m4_sort_layer

.macro merge_4_words
    access  ldr, SORT_ROW, r1,0, r2,1, r3,2, r4,3
    network r0, r1,r3, r2,r4, r2,r3
    access  str, SORT_ROW, r2,1, r3,2, r4,3
.endm

.macro merge_8_words
    access  ldr, SORT_ROW, r1,0, r2,1, r3,2, r4,3, r5,4, r6,5, r7,6, r8,7
    network r0, r1,r5, r2,r6, r3,r7
    order   r4, r8, r0
    network r0, r3,r5, r4,r6
    network r0, r2,r3, r4,r5
    order   r6, r7, r0, .w
    access  str, SORT_ROW, r2,1, r3,2, r4,3, r5,4, r6,5, r7,6, r8,7
.endm

@ sort_merge_N_rows(words, end): in each group of N rows, merges the halves of every column.
.macro merge_rows rows
function ntru_m4_sort_merge_\rows\()_rows
    push.w  {r4-r10, lr}
    mov     at, r0
    mov     r10, r1
    mov.w   ones, #-1
1:  add     r9, at, #ROW_BYTES
2:  merge_\rows\()_words
    str     r1, [at], #4
    cmp     at, r9
    bne     2b
    add     at, #(\rows - 1) * ROW_BYTES
    cmp     at, r10
    bne     1b
    pop     {r4-r10, pc}
end_function ntru_m4_sort_merge_\rows\()_rows
.endm

    merge_rows 4
    merge_rows 8

@ The last four layers of a merge, d = 8, 4, 2, 1, run as a pipeline over a sequence of words.
@ Step j = 0..7 of each 16 words takes in words 8 + j and 16 + j and gives out 2j + 1 and 2j + 2.
@ At each layer the minimum goes on, and the maximum waits for the minimum that comes 4, 2 or 1
@ steps later. Two rings of registers make that periodic without a move:
@     x, x1, x2    word 8 + j, and the same register of one and two steps ago (r0-r3)
@     y, y4, y6    word 16 + j, and the same register of four and six steps ago (r8-r11, r4-r7)
@ x2 is free by now and serves the comparators.

@ Layers 2 and 1, which leave the step's output in y6 and x1.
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

@ In the last 16 words of a sequence there is no y, and from step 4 on no y4.
.macro closing_step stride, j, x, x1, x2, y4, y6, next_x
  .if \j < 4
    order   \x, \y4, \x2
  .endif
    last_layers \x, \x1, \x2, \y6
    hand_over \stride, \j, \y6, \x1, \next_x,(9+\j)
.endm

@ The body of a function that runs the pipeline over sequences with the given stride.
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
    cmp     at, r9
    beq     3f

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
    hand_over \stride, 7, r9, r2, r0,24
    add     at, #\stride * ROW_BYTES
    cmp     at, r1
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

@ sort_finish_runs(words, length, end): layers 8 to 1 of each run of `length` words, in whole rows.
function ntru_m4_sort_finish_runs
    mov     r3, r2
    movs    r2, #ROW_BYTES
    rsb     r1, r2, r1, lsl #2
    finish  1
end_function ntru_m4_sort_finish_runs

@ sort_finish_columns(words, length): layers 128 to 16 of one run, a multiple of 256 words long.
@ If it is just 256, no comparator of layer 128 lies within it.
function ntru_m4_sort_finish_columns
    lsls    r1, #2
    sub     r1, #SORT_ROW * ROW_BYTES
    rsb     r2, r1, #4
    add     r3, r0, #ROW_BYTES
    finish  SORT_ROW
end_function ntru_m4_sort_finish_columns
