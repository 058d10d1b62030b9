/* SPDX-License-Identifier: MIT */
@ TMVP-3 with five products: the transpose of Toom-3. Any values; it gives 2Tv, so one bit is lost.
@
@ A filter is a polynomial in z, where z^i stands for the matrix (ai, ai+1). The vector is
@ V(z) = v2 + v1 z + v0 z^2.
@
@     slot  point  filter                  With W = (P2 - P-1) / 3:
@      2      0    (z^2 - 1)(z - 2)
@      0     inf   z (z^2 - 1)(z - 2)          row 0 = P0 - P1 + W
@      1      2    z (z^2 - 1)                 row 1 = P2 - P1 - W
@      3      1    z (z - 2)(z + 1)            row 2 = P2 - P1 + W + 2 Pinf
@      4     -1    z (z - 2)(z - 1)

@ Stores the vector's values at 1, -1 and 2, from v0..v2 in r9-r11.
.macro split3_vectors s
    uadd16  r12, r9, r11
    usub16  lr, r12, r10
    uadd16  r12, r12, r10
    uadd16  r9, r9, r12
    uadd16  r9, r9, r9
    usub16  r9, r9, r11                 @ V(2) = 2 (V(1) + v0) - v2
    store_slot \s, r12, 3
    store_slot \s, lr, 4
    store_slot \s, r9, 1
.endm

.macro minus_twice result, x, y
    usub16  \result, \x, \y
    usub16  \result, \result, \y
.endm

@ Stores the matrices of 0, infinity and 2, from a0..a5 in r3-r8. It keeps a1..a4, and leaves
@ block 1 in r10.
.macro split3_outer_matrices s
    usub16  r3, r5, r3                  @ z^2 - 1
    usub16  r9, r6, r4
    usub16  r10, r7, r5
    usub16  r8, r8, r6
    store_block \s, r9, 3
    store_block \s, r10, 4
    minus_twice r8, r8, r10             @ z - 2
    minus_twice r10, r10, r9
    minus_twice r9, r9, r3
    store_block \s, r8, 2
    store_block \s, r10, 1
    store_block \s, r9, 0
.endm

@ Stores the matrices of 1 and -1 from block `first` on, given a1..a3 in r4-r6. Applying z - 1 to
@ the one, or z + 1 to the other, gives the block in r10. That is the shortest way to their second
@ blocks.
.macro split3_inner_matrices s, first
    minus_twice r6, r6, r5              @ z - 2
    minus_twice r5, r5, r4
    uadd16  r3, r6, r5
    usub16  r5, r6, r5
    uadd16  r4, r10, r3
    usub16  r6, r10, r5
    store_block \s, r6, (\first+3)
    store_block \s, r5, (\first+2)
    store_block \s, r4, (\first+1)
    store_block \s, r3, \first
.endm

.macro split3_load_middle s
    load_block \s, r7, 4
    load_block \s, r6, 3
    load_block \s, r5, 2
    load_block \s, r4, 1
.endm

.macro split3_operands s
    load_block \s, r8, 5
    split3_load_middle \s
    load_slot \s, r11, 2
    load_slot \s, r10, 1
    load_block \s, r3, 0
    load_slot \s, r9, 0
    split3_vectors \s
    split3_outer_matrices \s
    .if !.Lring_\s
    split3_inner_matrices \s, 5
    .endif
.endm

.macro split3_second_pass s
    split3_load_middle \s
    usub16  r7, r7, r5
    usub16  r9, r6, r4
    minus_twice r10, r7, r9
    split3_inner_matrices \s, 0
.endm

.macro split3_rows s
    load_slot \s, r7, 4
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r6, 3
    load_slot \s, r3, 0
    usub16  r7, r4, r7
    scale_halves r7, lr, r8             @ W
    usub16  r5, r5, r6
    uadd16  r5, r5, r7
    usub16  r4, r4, r6
    uadd16  r3, r3, r3
    uadd16  r3, r3, r4
    uadd16  r3, r3, r7
    usub16  r4, r4, r7
    store_row \s, r5, 0
    store_row \s, r4, 1
    store_row \s, r3, 2
.endm

@ A ring has large blocks, so it makes its matrices in two passes to save stack.
.macro tmvp_split3 s, child
    .if .Lproducts_\s == 6
    tmvp_lossless3 \s, \child
    .exitm
    .endif
    .if .Lring_\s
    push_blocks \s, 5
    stage_ends \s
    .else
    push_blocks \s, 9
    .endif
    each_position \s, split3_operands, vector=1, matrix=1, twice=1
    product \s, \child, 2, slides=1
    product \s, \child, 0
    product \s, \child, 1
    .if .Lring_\s
    push_blocks \s, 4
    each_position \s, split3_second_pass, matrix=1, twice=1
    .endif
    product \s, \child, 3
    product \s, \child, 4
    movw    lr, #TMVP_THIRD
    make_rows \s, split3_rows, twice=1
.endm
