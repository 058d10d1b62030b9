/* SPDX-License-Identifier: MIT */
@ The symmetric TMVP-3, at the points 0, infinity, 2, 1/2 and 1. Any values; it gives 2Tv.
@ The notation is that of tmvp_split3.inc, and P' is P backwards.
@
@     slot  point  filter                      With U = (P2 + P2') / 3 - P1:
@      0     inf   z (2z - 1)(z - 1)(z - 2)        row 2 = Pinf + P2 + U - P1
@      2      2    z (2z - 1)(z - 1)               row 1 = 2U
@      1      1    z (2z - 1)(z - 2)               row 0 = row 2 backwards

.set SYMMETRIC3_LOST, 1

@ Stores the vector's values at 1 and 2, and the matrices of infinity and 2.
.macro symmetric3_operands s
    load_block \s, r7, 5
    load_block \s, r6, 4
    load_block \s, r5, 3
    load_block \s, r4, 2
    load_block \s, r3, 1
    load_slot \s, r11, 2
    load_slot \s, r10, 1
    load_slot \s, r9, 0
    usub16  r3, r4, r3                  @ z - 1
    usub16  r4, r5, r4
    usub16  r5, r6, r5
    usub16  r6, r7, r6
    twice_minus r3, r4, r3              @ 2z - 1
    twice_minus r4, r5, r4
    twice_minus r5, r6, r5
    store_block \s, r3, 2
    store_block \s, r4, 3
    less_twice r5, r4                   @ z - 2
    less_twice r4, r3
    uadd16  r10, r10, r11
    uadd16  r10, r10, r9
    uadd16  r9, r9, r10
    twice_minus r11, r9, r11            @ V(2) = 2 (V(1) + v0) - v2
    store_slot \s, r10, 1
    store_slot \s, r11, 2
    store_block \s, r5, 1
    store_block \s, r4, 0
.endm

.macro twice_minus result, x, y         @ 2x - y; result is not x
    usub16  \result, \x, \y
    uadd16  \result, \result, \x
.endm

.macro less_twice x, y                  @ x -= 2y
    usub16  \x, \x, \y
    usub16  \x, \x, \y
.endm

@ Stores the matrix of 1. It has a pass of its own, which saves stack.
.macro symmetric3_middle s
    load_block \s, r6, 4
    load_block \s, r5, 3
    load_block \s, r4, 2
    load_block \s, r3, 1
    less_twice r6, r5                   @ z - 2
    less_twice r5, r4
    less_twice r4, r3
    twice_minus r4, r5, r4              @ 2z - 1
    twice_minus r5, r6, r5
    store_block \s, r5, 1
    store_block \s, r4, 0
.endm

@ Turns the products into rows. r0 runs up from the start of the vector, and r2 down from the end
@ of its first block.
.macro symmetric3_rows s
    addw    r2, r0, #.Lblock_\s - 4
    movw    lr, #TMVP_THIRD
    .balign 4
1:  ldr     r3, [r0]
    ldr     r4, [r2]
    ldr.w   r7, [r2, #2 * .Lblock_\s]
    ldr.w   r6, [r0, #2 * .Lblock_\s]
    ldr.w   r5, [r0, #.Lblock_\s]
    uadd16  r3, r3, r6
    uadd16  r4, r4, r7
    ror.w   r7, r7, #16
    uadd16  r6, r6, r7
    scale_halves r6, lr, r7
    usub16  r6, r6, r5                  @ U
    usub16  r5, r6, r5
    uadd16  r3, r3, r5
    ror.w   r5, r5, #16
    uadd16  r4, r4, r5
    uadd16  r6, r6, r6
    str.w   r3, [r0, #2 * .Lblock_\s]
    str.w   r4, [r2, #2 * .Lblock_\s]
    str.w   r6, [r0, #.Lblock_\s]
    .irp x, r3, r4, r6
    ror.w   \x, \x, #16
    .endr
    str.w   r6, [r2, #.Lblock_\s]
    str     r4, [r0], #4
    str     r3, [r2], #-4
    cmp     r0, r2
    bls     1b
.endm

.macro symmetric3_products s, child, symmetric_child
    push_blocks \s, 4
    each_position \s, symmetric3_operands, vector=1, matrix=1
    product \s, \child, 0
    product \s, \child, 2
    push_blocks \s, 2
    each_position \s, symmetric3_middle, matrix=1
    product \s, \symmetric_child, 1
.endm
