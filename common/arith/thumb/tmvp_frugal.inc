/* SPDX-License-Identifier: MIT */
@ TMVP-5 in little stack and flash, and without the FPU: one sub-matrix at a time, made from a table
@ of filters, over one large leaf in loops. Vectors and rows are those of tmvp_split5.inc.
@ Any values will do here. A part is a multiple of 6.

@ Adds the block in \x to both halves of a sub-matrix. It is tap \block of the first half, and the
@ tap before of the second. Taps lie two to a register: \here holds the one, and \before the other.
.macro frugal_taps x, block, here, before
    .if \block == 0
    smulbb  r9, \x, \here
    smultb  r10, \x, \here
    .elseif \block % 2
    .if \block < 9
    smlabt  r9, \x, \here, r9
    smlatt  r10, \x, \here, r10
    .endif
    .if \block == 1
    smulbb  r11, \x, \before
    smultb  r12, \x, \before
    .else
    smlabb  r11, \x, \before, r11
    smlatb  r12, \x, \before, r12
    .endif
    .else
    smlabb  r9, \x, \here, r9
    smlatb  r10, \x, \here, r10
    smlabt  r11, \x, \before, r11
    smlatt  r12, \x, \before, r12
    .endif
.endm

.macro frugal_blocks s, even, taps, earlier_taps
    load_block \s, r0, \even
    load_block \s, r3, (\even+1)
    frugal_taps r0, \even, \taps, \earlier_taps
    frugal_taps r3, (\even+1), \taps, \taps
.endm

@ Stores one position of a sub-matrix, by the filter in r4-r8.
.macro frugal_matrix s
    frugal_blocks \s, 0, r4, r4
    frugal_blocks \s, 2, r5, r4
    frugal_blocks \s, 4, r6, r5
    frugal_blocks \s, 6, r7, r6
    frugal_blocks \s, 8, r8, r7
    pkhbt   r9, r9, r10, lsl #16
    pkhbt   r11, r11, r12, lsl #16
    store_block \s, r11, 1
    store_block \s, r9, 0
.endm

@ Multiplies three matrix words by the next vector word. Even outputs take that word's low half and
@ the high half of the word before it.
.macro frugal_step new, middle, old, word, previous
    ldr     \new, [r11], #-4
    ldr     \word, [r12], #4
    pkhbt   \previous, \word, \previous
    smlad   r4, \new, \previous, r4
    smladx  r5, \new, \word, r5
    smlad   r6, \middle, \previous, r6
    smladx  r7, \middle, \word, r7
    smlad   r8, \old, \previous, r8
    smladx  r9, \old, \word, r9
.endm

@ Multiplies the slot at r12 by the matrix at sp, in strips of six outputs. Until the end, the
@ outputs wait in the part of the matrix that their strip has finished with.
.macro frugal_leaf s
    add_offset r11, sp, .Lblock_\s
3:  ldrd    r2, r1, [r11, #4]
    .irp register, r3, r4, r5, r6, r7
    movs    \register, #0
    .endr
    .irp register, r8, r9, r10
    mov     \register, r3
    .endr
    mov.w   lr, #(.Lblock_\s / 4 + 5) / 6
    .if .Lblock_\s / 4 % 6
    b       5f
    .endif
    .balign 4
4:  frugal_step r0, r2, r1, r3, r10
    frugal_step r1, r0, r2, r10, r3
    frugal_step r2, r1, r0, r3, r10
5:  frugal_step r0, r2, r1, r10, r3
    frugal_step r1, r0, r2, r3, r10
    frugal_step r2, r1, r0, r10, r3
    subs    lr, lr, #1
    bne.w   4b
    ldr     r0, [r11]
    smlatt  r4, r0, r10, r4
    smlatt  r6, r2, r10, r6
    smlatt  r8, r1, r10, r8
    pkhbt   r4, r4, r5, lsl #16
    pkhbt   r6, r6, r7, lsl #16
    pkhbt   r8, r8, r9, lsl #16
    stmia   r11!, {r4, r6, r8}
    subw    r12, r12, #.Lblock_\s
    add_offset r0, sp, .Lblock_\s
    cmp     r11, r0
    addw    r11, r11, #.Lblock_\s
    bne     3b

    mov     r1, sp
3:  ldmia   r1!, {r2-r4}
    stmia   r12!, {r2-r4}
    cmp     r1, r0
    bne     3b
.endm

@ Makes the nine products in a loop, whose counter lies in the place of the saved r2.
.macro tmvp_frugal5 s, child
    only_in_ring \s
    load_times4_mask
    each_position \s, split5_vectors, vector=1
    push_blocks \s, 2
    movs    r0, #8
6:  str     r0, [sp, #.Lframe_\s + 8]
    stage_ends \s
    ldr     r0, [sp, #.Lframe_\s + 8]
    adr     r1, 7f
    movs    r2, #20
    mla     r0, r0, r2, r1
    ldmia   r0, {r4-r8}
    each_position \s, frugal_matrix, matrix=1

    ldr     r0, [sp, #.Lframe_\s + 8]
    argument \s, r12, 0, 0
    cmp     r0, #.Lways_\s
    blo     3f
    mov     r12, sp
    subw    r12, r12, #.Lways_\s * .Lblock_\s - .Lframe_\s - .Lspare_\s
3:  movw    r1, #.Lblock_\s
    mla     r12, r0, r1, r12
    frugal_leaf \s
    ldr     r0, [sp, #.Lframe_\s + 8]
    subs    r0, #1
    bpl     6b
    b       8f
    .balign 4
7:  tmvp5_filters
8:  pop_blocks \s, 2
    load_times4_mask
    make_rows \s, split5_rows
.endm
