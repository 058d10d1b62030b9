/* SPDX-License-Identifier: MIT */
@ TMVP-2. With matrix blocks a0..a3, Ai = (ai, ai+1) and vector blocks v0, v1:
@
@     slot 0   (A1 - A2) v0         row 0 = slot 2 + slot 1
@     slot 1   (A0 - A1) v1         row 1 = slot 2 - slot 0
@     slot 2   A1 (v0 + v1)
@
@ The two differences overlap, so they take three blocks. Any values; no bit is lost.

.macro split2_operands s
    load_block \s, r6, 3
    load_block \s, r5, 2
    load_block \s, r4, 1
    load_slot \s, r8, 1
    load_block \s, r3, 0
    load_slot \s, r7, 0
    store_block \s, r4, 3
    store_block \s, r5, 4
    uadd16  r7, r7, r8
    usub16  r3, r3, r4
    usub16  r4, r4, r5
    usub16  r5, r5, r6
    store_slot \s, r7, 2
    store_block \s, r5, 2
    store_block \s, r4, 1
    store_block \s, r3, 0
.endm

.macro split2_rows s
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    load_slot \s, r5, 2
    uadd16  r4, r5, r4
    usub16  r3, r5, r3
    store_row \s, r4, 0
    store_row \s, r3, 1
.endm

@ Makes two positions of an inner split's rows, whose loads are cheaper in one run. Each position
@ steps r0 and r2.
.macro split2_rows_twice s
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    load_slot \s, r5, 2
    .set .Lstepped_r0_\s, 0
    .set .Lstepped_r2_\s, 0
    load_slot \s, r7, 1
    load_slot \s, r6, 0
    load_slot \s, r8, 2
    uadd16  r4, r5, r4
    usub16  r3, r5, r3
    uadd16  r7, r8, r7
    usub16  r6, r8, r6
    store_row \s, r7, 0
    store_row \s, r6, 1
    .set .Lstepped_r0_\s, 8
    store_row \s, r4, 0
    store_row \s, r3, 1
.endm

.macro tmvp_split2 s, child
    push_blocks \s, 5
    stage_ends \s
    each_position \s, split2_operands, vector=1, matrix=1, twice=1
    product \s, \child, 1, slides=1
    product \s, \child, 0
    product \s, \child, 2
    .if .Lring_\s || .Lblock_\s % 8
    make_rows \s, split2_rows, twice=1
    .else
    make_rows \s, split2_rows_twice
    .endif
.endm
