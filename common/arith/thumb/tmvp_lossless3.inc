/* SPDX-License-Identifier: MIT */
@ Paksoy and Cenk's TMVP-3 with six products. Any values; it divides by nothing, so no bit is lost.
@ With matrix blocks a0..a5, Ai = (ai, ai+1) and vector blocks v0..v2:
@
@     slot 2   (A0 + A1 + A2) v2      slot 3   A1 (v1 - v2)      row 0 = slot 2 + slot 3 + slot 4
@     slot 1   (A1 + A2 + A3) v1      slot 4   A2 (v0 - v2)      row 1 = slot 1 - slot 3 + slot 5
@     slot 0   (A2 + A3 + A4) v0      slot 5   A3 (v0 - v1)      row 2 = slot 0 - slot 4 - slot 5
@
@ The three matrices of each column overlap, so they take four blocks.

.macro lossless3_operands s
    load_block \s, r8, 5
    split3_load_middle \s
    load_slot \s, r11, 2
    load_slot \s, r10, 1
    load_block \s, r3, 0
    load_slot \s, r9, 0
    store_block \s, r4, 4
    store_block \s, r5, 5
    store_block \s, r6, 6
    store_block \s, r7, 7
    usub16  r12, r10, r11
    usub16  r11, r9, r11
    usub16  r10, r9, r10
    store_slot \s, r12, 3
    store_slot \s, r11, 4
    store_slot \s, r10, 5
    uadd16  r4, r4, r5
    uadd16  r7, r7, r6
    uadd16  r3, r3, r4
    uadd16  r4, r4, r6
    uadd16  r5, r5, r7
    uadd16  r8, r8, r7
    store_block \s, r8, 3
    store_block \s, r5, 2
    store_block \s, r4, 1
    store_block \s, r3, 0
.endm

.macro lossless3_rows s
    load_slot \s, r8, 5
    load_slot \s, r7, 4
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r6, 3
    load_slot \s, r3, 0
    uadd16  r5, r5, r6
    uadd16  r5, r5, r7
    usub16  r4, r4, r6
    uadd16  r4, r4, r8
    usub16  r3, r3, r7
    usub16  r3, r3, r8
    store_row \s, r5, 0
    store_row \s, r4, 1
    store_row \s, r3, 2
.endm

.macro tmvp_lossless3 s, child
    push_blocks \s, 8
    stage_ends \s
    each_position \s, lossless3_operands, vector=1, matrix=1, twice=1
    product \s, \child, 2, slides=1
    product \s, \child, 1, slides=1
    product \s, \child, 0
    product \s, \child, 3, slides=1
    product \s, \child, 4, slides=1
    product \s, \child, 5
    make_rows \s, lossless3_rows, twice=1
.endm
