/* SPDX-License-Identifier: MIT */
@ The symmetric TMVP-6: that of tmvp_symmetric5.inc, with the points -4 and -1/4 too. So its filters
@ have the factors z + 4 and 4z + 1, and a point p adds p^r P + p^(5-r) P' to row r. It gives 16Tv.
@ The product at -1 changes its sign backwards, so it is a general one.
@
@     slot             0      1       2         3        4         5
@     point           inf    -1       2        -2       -3        -4
@     16 / filter     1/3   4/81   1/42525   -1/525   1/5775   -1/93555

.set SYMMETRIC6_LOST, 4

    set_fraction .Lsymmetric6_scale0, 1, 3
    set_fraction .Lsymmetric6_scale1, 4, 81
    set_fraction .Lsymmetric6_scale2, 1, 42525
    set_fraction .Lsymmetric6_scale3, -1, 525
    set_fraction .Lsymmetric6_scale4, 1, 5775
    set_fraction .Lsymmetric6_scale5, -1, 93555

.macro symmetric6_vectors s
    load_slot \s, r8, 5                 @ V(z) = r8 + r7 z + ... + r3 z^5
    load_slot \s, r7, 4
    load_slot \s, r6, 3
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    even_and_odd plus_times4, r8, r7, r6, r5, r4, r3
    double  r10
    store_pair \s, store_slot, r9, r10, 2, 3, r12
    even_and_odd uadd16, r8, r7, r6, r5, r4, r3
    usub16  r9, r9, r10
    minus_times4 r10, r4, r3
    .irp block, r5, r6, r7, r8
    minus_times4 r10, \block, r10
    .endr
    minus_thrice r4, r3
    minus_thrice r5, r4
    minus_thrice r6, r5
    minus_thrice r7, r6
    minus_thrice r8, r7
    store_slot \s, r9, 1
    store_slot \s, r8, 4
    store_slot \s, r10, 5
.endm

@ Applies 4z + 1 along the given blocks. Uses r12.
.macro four_times_plus_one first, second, rest:vararg
    times4  r12, \second
    uadd16  \first, \first, r12
    .ifnb \rest
    four_times_plus_one \second, \rest
    .endif
.endm

@ Applies z + 4 along the given blocks.
.macro plus_four first, second, rest:vararg
    plus_times4 \first, \second, \first
    .ifnb \rest
    plus_four \second, \rest
    .endif
.endm

.macro symmetric6_matrices s
    mov.w   r12, #3
    load_block \s, r3, 1
    load_block \s, r4, 2
    load_block \s, r5, 3
    load_block \s, r6, 4
    load_block \s, r7, 5
    load_block \s, r9, 7
    load_block \s, r10, 8
    load_block \s, r11, 9
    load_block \s, r0, 10
    load_block \s, r8, 6
    thrice_plus_one r3, r4, r5, r6, r7, r8, r9, r10, r11, r0
    load_block \s, r12, 11
    plus_thrice r0, r12
    four_times_plus_one r3, r4, r5, r6, r7, r8, r9, r10, r11, r0
    four_squares_less_one r3, r4, r5, r6, r7, r8, r9, r10, r11

    minus_times4 r10, r5, r3            @ the first block of -4: z^2 - 4
    minus_times4 r11, r6, r4
    minus_times4 r12, r7, r5
    uadd16  r10, r10, r11               @ z + 1
    uadd16  r12, r12, r11
    plus_thrice r12, r10                @ z + 3
    store_block \s, r12, 10

    plus_four r3, r4, r5, r6, r7, r8, r9
    five_matrices \s
    minus_times4 r12, r8, r12           @ block 0 is z + 4 applied to the matrix of -4
    store_block \s, r12, 11
.endm

.macro symmetric6_products s, child, symmetric_child
    only_in_ring \s
    load_times4_mask
    each_position \s, symmetric6_vectors, vector=1
    push_blocks \s, 12
    each_position \s, symmetric6_matrices, matrix=1
    .irp slot, 0, 1, 2, 3, 4, 5
    product \s, \child, \slot
    .endr
.endm

@ Adds the share of a point, whose product has P and P' in the halves of x.
.macro symmetric6_share x, slot, p
    load_weights 6, \slot, (\p*\p*\p*\p*\p), 1
    smlad   r3, \x, r1, r3
    smladx  r4, \x, r1, r4
    load_weights 6, \slot, (\p*\p*\p*\p), \p
    smlad   r5, \x, r1, r5
    smladx  r6, \x, r1, r6
    load_weights 6, \slot, (\p*\p*\p), (\p*\p)
    smlad   r7, \x, r1, r7
    smladx  r8, \x, r1, r8
.endm

@ As symmetric5_rows. r3 and r4 sum row 5, r5 and r6 row 4, and r7 and r8 row 3.
.macro symmetric6_rows s
    addw    r2, r0, #.Lblock_\s - 2
    .balign 4
1:  ldrh.w  r7, [r0]
    ldrh.w  r8, [r2]
    ldrh.w  lr, [r0, #.Lblock_\s]
    ldrh.w  r9, [r0, #2 * .Lblock_\s]
    ldrh.w  r10, [r0, #3 * .Lblock_\s]
    ldrh.w  r11, [r0, #4 * .Lblock_\s]
    ldrh.w  r12, [r0, #5 * .Lblock_\s]
    ldrh.w  r3, [r2, #2 * .Lblock_\s]
    ldrh.w  r4, [r2, #3 * .Lblock_\s]
    ldrh.w  r5, [r2, #4 * .Lblock_\s]
    ldrh.w  r6, [r2, #5 * .Lblock_\s]
    pkhbt   r9, r9, r3, lsl #16
    pkhbt   r10, r10, r4, lsl #16
    pkhbt   r11, r11, r5, lsl #16
    pkhbt   r12, r12, r6, lsl #16
    movw    r1, #.Lsymmetric6_scale0
    movt    r1, #.Lsymmetric6_scale1
    smulbt  r5, lr, r1
    rsb.w   r6, r5, #0
    smlabb  r3, r7, r1, r6
    smlabb  r4, r8, r1, r5
    mov     r7, r6
    mov     r8, r5
    symmetric6_share r9, 2, 2
    symmetric6_share r10, 3, (-2)
    symmetric6_share r11, 4, (-3)
    symmetric6_share r12, 5, (-4)
    store_mirrored \s, r3, 5, r0, r2
    store_mirrored \s, r4, 5, r2, r0
    store_mirrored \s, r5, 4, r0, r2
    store_mirrored \s, r6, 4, r2, r0
    store_mirrored \s, r7, 3, r0, r2
    store_mirrored \s, r8, 3, r2, r0
    adds    r0, #2
    subs    r2, #2
    cmp     r0, r2
    blo     1b
.endm
