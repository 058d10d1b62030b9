/* SPDX-License-Identifier: MIT */
@ The symmetric TMVP-5. It gives 16Tv, one bit more than TMVP-5 loses, since -3 and -1/3 agree
@ mod 8. It can only begin a chain, because it needs matrix entries below 2^14.
@
@     slot             0      1       2        3       4
@     point           inf    -1       2       -2      -3
@     16 / filter     4/3   -4/9   2/1575    2/75   -1/525
@
@ The filter of a point is z (z^2 - 4)(4z^2 - 1)(z + 3)(3z + 1)(z + 1) without that point's own
@ factor; see tmvp_split3.inc for the notation. Scaled as above, the product P at p adds p^r P to
@ row r. For 1/p, it also adds p^(4-r) P', which is P backwards.

.set SYMMETRIC5_LOST, 4

@ Sets a symbol to a fraction mod 2^16. Each of Newton's steps doubles the bits of the inverse.
.macro set_fraction symbol, top, bottom
    .set \symbol, \bottom
    .rept 3
    .set \symbol, (\symbol * (2 - \bottom * \symbol)) & 0xffff
    .endr
    .set \symbol, (\top * \symbol) & 0xffff
.endm

    set_fraction .Lsymmetric5_scale0, 4, 3
    set_fraction .Lsymmetric5_scale1, -4, 9
    set_fraction .Lsymmetric5_scale2, 2, 1575
    set_fraction .Lsymmetric5_scale3, 2, 75
    set_fraction .Lsymmetric5_scale4, -1, 525

.macro symmetric5_vectors s
    load_slot \s, r7, 4                 @ V(z) = r7 + r6 z + r5 z^2 + r4 z^3 + r3 z^4
    load_slot \s, r6, 3
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    split5_at_twos \s, r7, r6, r5, r4, r3, 2, 3
    usub16  r8, r7, r6
    uadd16  r8, r8, r5
    usub16  r8, r8, r4
    uadd16  r8, r8, r3
    minus_thrice r4, r3
    minus_thrice r5, r4
    minus_thrice r6, r5
    minus_thrice r7, r6
    store_slot \s, r8, 1
    store_slot \s, r7, 4
.endm

.macro plus_thrice x, y                 @ x += 3y
    .rept 3
    uadd16  \x, \x, \y
    .endr
.endm

@ Applies 3z + 1 along the given blocks, with no carry between the halves. r12 holds 3.
.macro thrice_plus_one first, second, rest:vararg
    mla     \first, \second, r12, \first
    .ifnb \rest
    thrice_plus_one \second, \rest
    .endif
.endm

@ Applies 4z^2 - 1 along the given blocks. Uses r0.
.macro four_squares_less_one first, second, third, rest:vararg
    times4  r0, \third
    usub16  \first, r0, \first
    .ifnb \rest
    four_squares_less_one \second, \third, \rest
    .endif
.endm

.macro symmetric5_matrices s
    load_block \s, r3, 1
    load_block \s, r4, 2
    load_block \s, r5, 3
    load_block \s, r6, 4
    load_block \s, r8, 6
    load_block \s, r9, 7
    load_block \s, r10, 8
    load_block \s, r11, 9
    load_block \s, r7, 5
    thrice_plus_one r3, r4, r5, r6, r7, r8, r9, r10, r11
    four_squares_less_one r3, r4, r5, r6, r7, r8, r9, r10
    five_matrices \s
.endm

@ Stores the matrices of slots 0 to 4. r3-r8 hold six blocks that lack only the factors z^2 - 4,
@ z + 3 and z + 1. It leaves block 0 in r8, and keeps r12.
.macro five_matrices s
    uadd16  r9, r3, r4                  @ z + 1
    uadd16  r10, r4, r5
    uadd16  r11, r5, r6
    uadd16  r0, r6, r7
    plus_thrice r0, r11                 @ z + 3
    plus_thrice r11, r10
    plus_thrice r10, r9
    uadd16  r10, r10, r10               @ z + 2 and z - 2
    store_pair \s, store_block, r11, r10, 4, 6, r9
    uadd16  r11, r11, r11
    store_pair \s, store_block, r0, r11, 5, 7, r9

    minus_times4 r3, r5, r3             @ z^2 - 4
    minus_times4 r4, r6, r4
    minus_times4 r5, r7, r5
    minus_times4 r6, r8, r6
    uadd16  r7, r3, r4                  @ z + 1
    uadd16  r8, r4, r5
    uadd16  r9, r5, r6
    store_block \s, r7, 8
    store_block \s, r8, 9
    uadd16  r3, r3, r3                  @ z + 3 in its place
    uadd16  r4, r4, r4
    uadd16  r3, r3, r7
    uadd16  r4, r4, r8
    plus_thrice r9, r8                  @ z + 3 as well
    plus_thrice r8, r7
    store_block \s, r4, 3
    store_block \s, r3, 2
    store_block \s, r9, 1
    store_block \s, r8, 0
.endm

.macro symmetric5_products s, child, symmetric_child
    only_in_ring \s
    load_times4_mask
    each_position \s, symmetric5_vectors, vector=1
    push_blocks \s, 10
    mov.w   r12, #3
    each_position \s, symmetric5_matrices, matrix=1
    product \s, \child, 0
    product \s, \symmetric_child, 1
    .irp slot, 2, 3, 4
    product \s, \child, \slot
    .endr
.endm

@ Puts in r1 a slot's scale times `low` and times `high`.
.macro load_weights ways, slot, low, high
    movw    r1, #(.Lsymmetric\ways\()_scale\slot * (\low)) & 0xffff
    movt    r1, #(.Lsymmetric\ways\()_scale\slot * (\high)) & 0xffff
.endm

@ Adds the share of a point, whose product has P and P' in the halves of x.
.macro symmetric5_share x, slot, p
    load_weights 5, \slot, (\p*\p*\p*\p), 1
    smlad   r3, \x, r1, r3
    smladx  r4, \x, r1, r4
    load_weights 5, \slot, (\p*\p*\p), \p
    smlad   r5, \x, r1, r5
    smladx  r6, \x, r1, r6
    load_weights 5, \slot, (\p*\p), (\p*\p)
    smlad   r7, \x, r1, r7
.endm

@ Stores an entry of a row, and its mirror image.
.macro store_mirrored s, x, row, here, there
    strh.w  \x, [\here, #\row * .Lblock_\s]
    strh.w  \x, [\there, #(.Lways_\s - 1 - \row) * .Lblock_\s]
.endm

@ Turns the products into rows, one entry at a time. r0 runs up from the start of the vector, and
@ r2 down from the end of its first block. r3 and r4 sum row 4 at these two places, r5 and r6 row 3,
@ and r7 row 2.
.macro symmetric5_rows s
    addw    r2, r0, #.Lblock_\s - 2
    .balign 4
1:  ldrh    r3, [r0]
    ldrh    r4, [r2]
    ldrh.w  r7, [r0, #.Lblock_\s]
    ldrh.w  r8, [r0, #2 * .Lblock_\s]
    ldrh.w  r9, [r0, #3 * .Lblock_\s]
    ldrh.w  r10, [r0, #4 * .Lblock_\s]
    ldrh.w  r11, [r2, #2 * .Lblock_\s]
    ldrh.w  r12, [r2, #3 * .Lblock_\s]
    ldrh.w  lr, [r2, #4 * .Lblock_\s]
    pkhbt   r8, r8, r11, lsl #16
    pkhbt   r9, r9, r12, lsl #16
    pkhbt   r10, r10, lr, lsl #16
    movw    r1, #.Lsymmetric5_scale0
    movt    r1, #.Lsymmetric5_scale1
    smulbt  r7, r7, r1
    smlabb  r3, r3, r1, r7
    smlabb  r4, r4, r1, r7
    negs    r5, r7
    mov     r6, r5
    symmetric5_share r8, 2, 2
    symmetric5_share r9, 3, (-2)
    symmetric5_share r10, 4, (-3)
    store_mirrored \s, r3, 4, r0, r2
    store_mirrored \s, r4, 4, r2, r0
    store_mirrored \s, r5, 3, r0, r2
    store_mirrored \s, r6, 3, r2, r0
    store_mirrored \s, r7, 2, r0, r2
    adds    r0, #2
    subs    r2, #2
    cmp     r0, r2
    blo     1b
.endm
