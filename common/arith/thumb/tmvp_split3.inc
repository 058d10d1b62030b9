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

@ From v0..v2 in r9-r11.
.macro split3_vectors
    uadd16  r12, r9, r11
    usub16  lr, r12, r10
    uadd16  r12, r12, r10
    uadd16  r9, r9, r12
    uadd16  r9, r9, r9
    usub16  r9, r9, r11                 @ V(2) = 2 (V(1) + v0) - v2
    store_slot r12, 3
    store_slot lr, 4
    store_slot r9, 1
.endm

.macro minus_twice result, x, y
    usub16  \result, \x, \y
    usub16  \result, \result, \y
.endm

@ The matrices of 0, infinity and 2, from a0..a5 in r3-r8. Keeps a1..a4, and leaves block 1 in r10.
.macro split3_outer_matrices
    usub16  r3, r5, r3                  @ z^2 - 1
    usub16  r9, r6, r4
    usub16  r10, r7, r5
    usub16  r8, r8, r6
    store_block r9, 3
    store_block r10, 4
    minus_twice r8, r8, r10             @ z - 2
    minus_twice r10, r10, r9
    minus_twice r9, r9, r3
    store_block r8, 2
    store_block r10, 1
    store_block r9, 0
.endm

@ The matrices of 1 and -1, from a1..a3 in r4-r6. Applying z - 1 to the one, or z + 1 to the other,
@ gives the block in r10, which is the shortest way to their second blocks.
.macro split3_inner_matrices first
    minus_twice r6, r6, r5              @ z - 2
    minus_twice r5, r5, r4
    uadd16  r3, r6, r5
    usub16  r5, r6, r5
    uadd16  r4, r10, r3
    usub16  r6, r10, r5
    store_block r6, (\first+3)
    store_block r5, (\first+2)
    store_block r4, (\first+1)
    store_block r3, \first
.endm

.macro split3_load_middle
    load_block r7, 4
    load_block r6, 3
    load_block r5, 2
    load_block r4, 1
.endm

.macro split3_operands
    load_block r8, 5
    split3_load_middle
    load_slot r11, 2
    load_slot r10, 1
    load_block r3, 0
    load_slot r9, 0
    split3_vectors
    split3_outer_matrices
    .if !.Lring
    split3_inner_matrices 5
    .endif
.endm

.macro split3_second_pass
    split3_load_middle
    usub16  r7, r7, r5
    usub16  r9, r6, r4
    minus_twice r10, r7, r9
    split3_inner_matrices 0
.endm

.macro split3_rows
    load_slot r7, 4
    load_slot r5, 2
    load_slot r4, 1
    load_slot r6, 3
    load_slot r3, 0
    usub16  r7, r4, r7
    scale_halves r7, lr, r8             @ W
    usub16  r5, r5, r6
    uadd16  r5, r5, r7
    usub16  r4, r4, r6
    uadd16  r3, r3, r3
    uadd16  r3, r3, r4
    uadd16  r3, r3, r7
    usub16  r4, r4, r7
    store_row r5, 0
    store_row r4, 1
    store_row r3, 2
.endm

@ A ring has large blocks, so it makes its matrices in two passes to save stack.
.macro tmvp_split3 child
    .if .Lring
    push_blocks 5
    stage_first_block
    .else
    push_blocks 9
    .endif
    each_position split3_operands, vector=1, matrix=1, twice=1
    product \child, 2, slides=1
    product \child, 0
    product \child, 1
    .if .Lring
    push_blocks 4
    each_position split3_second_pass, matrix=1, twice=1
    .endif
    product \child, 3
    product \child, 4
    movw    lr, #TMVP_THIRD
    make_rows split3_rows, twice=1
.endm
