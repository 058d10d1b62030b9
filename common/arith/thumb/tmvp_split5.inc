/* SPDX-License-Identifier: MIT */
@ TMVP-5: the transpose of Toom-5. It gives 8Tv, so it loses no more than TMVP-4: no more than three
@ of its points agree mod 2. It can only begin a chain, because it needs matrix entries below 2^14.
@
@     slot    0    1   2   3   4   5   6   7     8
@     point  inf   1  -1  -3   0   2  -2  1/2  -1/2
@
@ The filter of a point is z (z^2 - 1)(z^2 - 4)(4z^2 - 1)(z + 3) without that point's own factor;
@ see tmvp_split3.inc for the notation. After scaling, with S and D the sums and differences of the
@ pairs (h for the halves) and R the product at -3:
@
@     row 0 = S1 + S2 + 16 Sh + R + P0          row 1 = D1 + 2 D2 + 8 Dh - 3R
@     row 2 = S1 + 4 S2 + 4 Sh + 9R             row 3 = D1 + 8 D2 + 2 Dh - 27R
@     row 4 = S1 + 16 S2 + Sh + 81R + Pinf

.macro minus_thrice x, y                @ x -= 3y
    .rept 3
    usub16  \x, \x, \y
    .endr
.endm

@ Stores the values at 2 and -2 of c0 + c1 z + ... + c4 z^4, in the slots `plus` and `minus`.
.macro split5_at_twos s, c0, c1, c2, c3, c4, plus, minus
    plus_times4 r8, \c2, \c4
    plus_times4 r8, \c0, r8
    plus_times4 r9, \c1, \c3
    uadd16  r9, r9, r9
    store_pair \s, store_slot, r8, r9, \plus, \minus, r10
.endm

.macro split5_vectors s
    load_slot \s, r7, 4                 @ V(z) = r7 + r6 z + r5 z^2 + r4 z^3 + r3 z^4
    load_slot \s, r6, 3
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    uadd16  r8, r7, r5
    uadd16  r8, r8, r3
    uadd16  r9, r6, r4
    store_pair \s, store_slot, r8, r9, 1, 2, r10
    split5_at_twos \s, r3, r4, r5, r6, r7, 7, 8
    split5_at_twos \s, r7, r6, r5, r4, r3, 5, 6
    minus_thrice r4, r3
    minus_thrice r5, r4
    minus_thrice r6, r5
    minus_thrice r7, r6
    store_slot \s, r7, 3
.endm

@ Applies z + 3 along the given blocks, with no carry between the halves. r12 holds 3.
.macro plus_three first, second, rest:vararg
    mla     \first, \first, r12, \second
    .ifnb \rest
    plus_three \second, \rest
    .endif
.endm

.macro split5_inner_matrices s
    load_block \s, r4, 1
    load_block \s, r5, 2
    load_block \s, r6, 3
    load_block \s, r7, 4
    load_block \s, r9, 6
    load_block \s, r10, 7
    load_block \s, r11, 8
    load_block \s, r8, 5
    plus_three r4, r5, r6, r7, r8, r9, r10, r11
    times4_minus r3, r6, r4             @ 4z^2 - 1
    times4_minus r4, r7, r5
    times4_minus r5, r8, r6
    times4_minus r6, r9, r7
    times4_minus r7, r10, r8
    ones_and_twos_matrices \s
.endm

@ Stores the matrices of 1/2, -1/2, 0 and infinity, and the first block of that of -3.
.macro split5_outer_matrices s
    load_block \s, r3, 1
    load_block \s, r5, 3
    load_block \s, r9, 7
    load_block \s, r7, 5
    usub16  r4, r9, r3                  @ the filter of -3 is z (4 (z^6 - 1) - 21 (z^4 - z^2))
    usub16  r6, r7, r5
    minus_times4 r8, r4, r6
    usub16  r8, r8, r6
    times4_minus r11, r8, r6
    load_block \s, r0, 0
    load_block \s, r4, 2
    load_block \s, r6, 4
    load_block \s, r8, 6
    load_block \s, r10, 8
    store_block \s, r11, 7
    load_block \s, r11, 9
    plus_three r0, r3, r4, r5, r6, r7, r8, r9, r10, r11
    usub16  r0, r4, r0                  @ z^2 - 1
    usub16  r3, r5, r3
    usub16  r4, r6, r4
    usub16  r5, r7, r5
    usub16  r6, r8, r6
    usub16  r7, r9, r7
    usub16  r8, r10, r8
    minus_times4 r0, r4, r0             @ z^2 - 4
    minus_times4 r3, r5, r3
    minus_times4 r4, r6, r4
    minus_times4 r5, r7, r5
    minus_times4 r6, r8, r6
    times4_minus r7, r4, r0             @ 4z^2 - 1
    times4_minus r8, r5, r3
    times4_minus r9, r6, r4
    store_block \s, r7, 4
    store_block \s, r8, 5
    store_block \s, r9, 6
    uadd16  r8, r4, r4                  @ 2z + 1 and 2z - 1
    store_pair \s, store_block, r8, r3, 0, 2, r9
    uadd16  r8, r5, r5
    store_pair \s, store_block, r8, r4, 1, 3, r9
.endm

@ Stores the matrix of -3 on top of the last four of those blocks. Applying z + 3 to it gives the
@ second block of the matrix of 0. Making it late saves a block of stack.
.macro split5_last_matrix s
    access  \s, ldr, r4, r2, (3*.Lblock_\s)
    access  \s, ldr, r3, r2, (5*.Lblock_\s)
    store_block \s, r3, 0
    minus_thrice r4, r3
    store_block \s, r4, 1
.endm

@ \result = D1 + 2 (\x + 4 \y) - r9
.macro split5_odd_row result, x, y
    plus_times4 \result, \x, \y
    uadd16  \result, \result, \result
    uadd16  \result, \result, r4
    usub16  \result, \result, r9
.endm

.macro split5_rows s
    load_slot \s, r3, 1
    load_slot \s, r4, 2
    load_slot \s, r6, 6
    load_slot \s, r7, 7
    load_slot \s, r8, 8
    load_slot \s, r9, 3
    load_slot \s, r5, 5
    sum_and_difference r3, r4, TMVP5_SCALE_1, TMVP5_SCALE_2
    sum_and_difference r5, r6, TMVP5_SCALE_5, TMVP5_SCALE_6
    sum_and_difference r7, r8, TMVP5_SCALE_7, TMVP5_SCALE_8
    scale   r9, TMVP5_SCALE_3
    uadd16  r10, r5, r9                 @ row 0 so far
    triple  r9
    split5_odd_row r11, r6, r8
    store_row \s, r11, 1
    triple  r9
    times4  r5, r5
    plus_times4 r11, r3, r7
    uadd16  r11, r11, r5
    uadd16  r11, r11, r9
    store_row \s, r11, 2
    triple  r9
    split5_odd_row r11, r8, r6
    load_slot \s, r4, 4
    load_slot \s, r6, 0
    store_row \s, r11, 3
    triple  r9
    scale   r4, TMVP5_SCALE_4
    scale   r6, TMVP5_SCALE_0
    plus_times4 r5, r3, r5
    uadd16  r5, r5, r7
    uadd16  r5, r5, r9
    uadd16  r5, r5, r6
    store_row \s, r5, 4
    times4  r7, r7
    plus_times4 r7, r3, r7
    uadd16  r7, r7, r10
    uadd16  r7, r7, r4
    store_row \s, r7, 0
.endm

.macro tmvp_split5 s, child
    only_in_ring \s
    load_times4_mask
    each_position \s, split5_vectors, vector=1
    push_blocks \s, 8
    mov.w   r12, #3
    each_position \s, split5_inner_matrices, matrix=1
    ones_and_twos_products \s, \child
    load_times4_mask
    push_blocks \s, 8
    stage_ends \s
    mov.w   r12, #3
    each_position \s, split5_outer_matrices, matrix=1
    product \s, \child, 7
    product \s, \child, 8
    push_blocks \s, 2
    each_position \s, split5_last_matrix, twice=1
    product \s, \child, 3
    product \s, \child, 4, slides=1
    product \s, \child, 0
    pop_blocks \s, 1
    load_times4_mask
    make_rows \s, split5_rows
.endm
