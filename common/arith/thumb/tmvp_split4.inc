/* SPDX-License-Identifier: MIT */
@ TMVP-4: the transpose of Toom-4. It gives 8Tv, so three bits are lost. It can only begin a chain,
@ because it needs matrix entries below 2^14.
@
@     slot    0    1   2   3   4   5    6
@     point  inf   1  -1   0   2  -2  -1/2
@
@ The filter of a point is z (z^2 - 1)(z^2 - 4)(2z + 1) without that point's own factor; see
@ tmvp_split3.inc for the notation. After scaling, with S and D the sums and differences of the
@ pairs and H the product at -1/2:
@
@     row 0 = S1 + S2 + 8H + P0         row 1 = D1 + 2 D2 - 4H
@     row 2 = S1 + 4 S2 + 2H            row 3 = D1 + 8 D2 - H + Pinf

.macro split4_vectors s
    load_slot \s, r6, 3                 @ V(z) = r6 + r5 z + r4 z^2 + r3 z^3
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    uadd16  r7, r6, r4
    uadd16  r8, r5, r3
    store_pair \s, store_slot, r7, r8, 1, 2, r9
    plus_times4 r7, r6, r4
    plus_times4 r8, r5, r3
    uadd16  r8, r8, r8
    store_pair \s, store_slot, r7, r8, 4, 5, r9
    plus_times4 r7, r4, r6
    plus_times4 r8, r3, r5
    uadd16  r7, r7, r7
    usub16  r7, r7, r8
    store_slot \s, r7, 6
.endm

.macro split4_inner_matrices s
    load_block \s, r3, 1
    load_block \s, r4, 2
    load_block \s, r5, 3
    load_block \s, r7, 5
    load_block \s, r8, 6
    load_block \s, r6, 4
    add.w   r3, r3, r4, lsl #1          @ 2z + 1, with no carry between the halves
    add.w   r4, r4, r5, lsl #1
    add.w   r5, r5, r6, lsl #1
    add.w   r6, r6, r7, lsl #1
    add.w   r7, r7, r8, lsl #1
    ones_and_twos_matrices \s
.endm

@ Stores the matrices of 0, infinity and -1/2.
.macro split4_outer_matrices s
    load_block \s, r3, 0
    load_block \s, r4, 1
    load_block \s, r5, 2
    load_block \s, r6, 3
    load_block \s, r8, 5
    load_block \s, r9, 6
    load_block \s, r10, 7
    load_block \s, r7, 4
    usub16  r3, r5, r3                  @ z^2 - 1
    usub16  r4, r6, r4
    usub16  r5, r7, r5
    usub16  r6, r8, r6
    usub16  r7, r9, r7
    usub16  r8, r10, r8
    minus_times4 r3, r5, r3             @ z^2 - 4
    minus_times4 r4, r6, r4
    minus_times4 r5, r7, r5
    minus_times4 r6, r8, r6
    store_block \s, r4, 3
    store_block \s, r5, 4
    .rept 2                             @ 2z + 1
    uadd16  r3, r3, r4
    .endr
    .rept 2
    uadd16  r4, r4, r5
    .endr
    .rept 2
    uadd16  r5, r5, r6
    .endr
    store_block \s, r5, 2
    store_block \s, r4, 1
    store_block \s, r3, 0
.endm

.macro split4_rows s
    load_slot \s, r3, 1
    load_slot \s, r4, 2
    load_slot \s, r6, 5
    load_slot \s, r7, 6
    load_slot \s, r8, 3
    load_slot \s, r5, 4
    load_slot \s, r9, 0
    sum_and_difference r3, r4, TMVP4_SCALE_1, TMVP4_SCALE_2
    sum_and_difference r5, r6, TMVP4_SCALE_4, TMVP4_SCALE_5
    scale   r7, TMVP4_SCALE_6
    double  r8                          @ the scale of 0
    uadd16  r6, r6, r6                  @ 2 D2
    uadd16  r9, r9, r6                  @ the scale of infinity is 4
    plus_times4 r10, r4, r9
    usub16  r10, r10, r7
    store_row \s, r10, 3
    minus_times4 r10, r4, r7
    uadd16  r10, r10, r6
    store_row \s, r10, 1
    uadd16  r7, r7, r7                  @ 2H
    plus_times4 r10, r3, r5
    uadd16  r10, r10, r7
    store_row \s, r10, 2
    plus_times4 r10, r3, r7
    uadd16  r10, r10, r5
    uadd16  r10, r10, r8
    store_row \s, r10, 0
.endm

.macro tmvp_split4 s, child
    only_in_ring \s
    load_times4_mask
    each_position \s, split4_vectors, vector=1, twice=1
    push_blocks \s, 8
    each_position \s, split4_inner_matrices, matrix=1, twice=1
    ones_and_twos_products \s, \child
    load_times4_mask
    push_blocks \s, 5
    stage_ends \s
    each_position \s, split4_outer_matrices, matrix=1, twice=1
    product \s, \child, 3, slides=1
    product \s, \child, 0
    product \s, \child, 6
    load_times4_mask
    make_rows \s, split4_rows, twice=1
.endm
