/* SPDX-License-Identifier: MIT */
@ What all splits share: their stack frame, their loops, and calls to the next routine of the chain.
@
@ A k-way split cuts the vector into k blocks and the matrix into 2k. Each of its products has
@ a slot, which holds first a vector and then the product. Slots 0 to k - 1 are the blocks of the
@ caller's vector. The others start `spare` bytes from the saved registers: a ring has them in its
@ frame, and any other split in the first half of its matrix, which it reads first and then pops.
@
@     sp -> sub-matrices, in the order of their use | a ring's slots | saved registers | the matrix
@
@ Loops run over the word positions in a block, downwards, with these pointers:
@
@     r0  the caller's vector     r1  the caller's matrix     r2  the frame
@
@ The argument `s` of a macro names the split that it is to work for. begin_split keeps a record
@ under that name, with each field in the symbol .LFIELD_s. These fields are fixed:
@
@     ways, block   are the number of the vector's blocks, and the bytes of each.
@     products      is 2k - 1, or 6 for the lossless TMVP-3.
@     ring, n, q    say whether the split begins the chain, and for which ring.
@     length        is the bytes of the caller's vector. Only a ring's may be less than k blocks.
@     kept          counts the slots that it holds. If it is short, slot k - 1 joins the others.
@     lost          counts the bits that it and the splits below it lose.
@
@ These follow the code as it is assembled:
@
@     frame         is the distance from sp to the saved r0, in bytes, and `deepest` its maximum.
@     spare         is the distance from the saved r0 to the first slot that is not kept.
@     stepped_r0    is the bytes by which r0 has been stepped at this position; likewise r1 and r2.

.macro begin_split s, ways, size, part, lost_below, ring=0, n=0, q=0, room=65536, products=0
    .if \ways * \part != \size
    .error "the parts do not add up to the size"
    .endif
    .set .Lways_\s, \ways
    .set .Lblock_\s, 2 * \part
    .if \room < \size
    .set .Llength_\s, 2 * \room
    .else
    .set .Llength_\s, 2 * \size
    .endif
    .set .Lkept_\s, .Llength_\s / .Lblock_\s
    .set .Lring_\s, \ring
    .set .Ln_\s, \n
    .set .Lq_\s, \q
    .if \products == 0 || \products == 2 * \ways - 1
    .set .Lproducts_\s, 2 * \ways - 1
    .set .Llost_\s, \lost_below + TMVP\ways\()_LOST
    .elseif \ways == 3 && \products == 6
    .set .Lproducts_\s, 6
    .set .Llost_\s, \lost_below
    .else
    .error "no split of so many ways has so many products"
    .endif
    .set .Lframe_\s, 0
    .set .Ldeepest_\s, 0
.endm

.macro only_in_ring s
    .if !.Lring_\s
    .error "this split can only begin a chain"
    .endif
.endm

.macro push_bytes s, bytes
    .if \bytes < 4096
    subw    sp, sp, #\bytes
    .else
    sub.w   sp, sp, #(\bytes) & ~255
    subw    sp, sp, #(\bytes) & 255
    .endif
    .set .Lframe_\s, .Lframe_\s + \bytes
    .if .Lframe_\s > .Ldeepest_\s
    .set .Ldeepest_\s, .Lframe_\s
    .endif
.endm

.macro pop_bytes s, bytes
    add_offset sp, sp, \bytes
    .set .Lframe_\s, .Lframe_\s - \bytes
.endm

.macro push_blocks s, count
    push_bytes \s, (\count*.Lblock_\s)
.endm

.macro pop_blocks s, count
    pop_bytes \s, (\count*.Lblock_\s)
.endm

@ Points a register `offset` bytes into an argument of the split: 0 is the vector, 1 the matrix.
.macro argument s, register, number, offset
    .if \number == 1 && !.Lring_\s
    add_offset \register, sp, (.Lframe_\s+8+\offset)
    .exitm
    .elseif .Lframe_\s + 4 < 4096
    ldr.w   \register, [sp, #.Lframe_\s + 4 * \number]
    .else
    add_offset \register, sp, .Lframe_\s
    ldr.w   \register, [\register, #4 * \number]
    .endif
    .if \offset
    add_offset \register, \register, \offset
    .endif
.endm

@ Runs the macro `body` at each position. It uses r2 and, as asked, r0 and r1. With `twice`, the
@ loop holds two copies, and an odd count enters at the second.
.macro each_position s, body, vector=0, matrix=0, twice=0
    .if \vector
    argument \s, r0, 0, (.Lblock_\s-4)
    .endif
    .if \matrix
    argument \s, r1, 1, (.Lblock_\s-4)
    .endif
    position_loop \s, \body, \vector, \matrix, \twice
.endm

.macro position_loop s, body, vector, matrix, twice
    add_offset r2, sp, (.Lblock_\s-4)
    .if \twice && .Lblock_\s % 8
    b       2f
    .endif
    .balign 4
1:
    .if \twice
    one_position \s, \body, \vector, \matrix
    .endif
2:  one_position \s, \body, \vector, \matrix
    cmp.w   sp, r2
    bls.w   1b
.endm

@ Runs `body` once, and then steps those of its pointers that no access has stepped.
.macro one_position s, body, vector, matrix
    .set .Lstepped_r0_\s, 0
    .set .Lstepped_r1_\s, 0
    .set .Lstepped_r2_\s, 0
    \body   \s
    .if \vector
    step_pointer \s, r0
    .endif
    .if \matrix
    step_pointer \s, r1
    .endif
    step_pointer \s, r2
.endm

.macro step_pointer s, pointer
    .if .Lstepped_\pointer\()_\s == 0
    sub.w   \pointer, \pointer, #4
    .endif
.endm

@ Loads or stores at an offset from the current position. The first access at offset 0 also steps
@ its pointer, which costs nothing, and later accesses allow for that.
.macro access s, operation, register, pointer, offset
    .if .Lstepped_\pointer\()_\s == 0 && \offset == 0
    \operation \register, [\pointer], #-4
    .set .Lstepped_\pointer\()_\s, 4
    .elseif \offset + 4 >= 4096
    add.w   \pointer, \pointer, #4096
    \operation\().w \register, [\pointer, #\offset - 4096 + .Lstepped_\pointer\()_\s]
    sub.w   \pointer, \pointer, #4096
    .else
    \operation\().w \register, [\pointer, #\offset + .Lstepped_\pointer\()_\s]
    .endif
.endm

.macro access_slot s, operation, register, slot
    .if \slot < .Lkept_\s
    access  \s, \operation, \register, r0, (\slot*.Lblock_\s)
    .else
    access  \s, \operation, \register, r2, (.Lframe_\s+.Lspare_\s+(\slot-.Lkept_\s)*.Lblock_\s)
    .endif
.endm

.macro load_slot s, register, slot
    access_slot \s, ldr, \register, \slot
.endm

.macro store_slot s, register, slot
    access_slot \s, str, \register, \slot
.endm

@ Loads the word of a matrix block at this position.
@ A ring's matrix is never written out: blocks from k on are the polynomial itself, and those
@ before k are the polynomial again, n entries lower. For the ends, see stage_ends.
.macro load_block s, register, block
    .if !.Lring_\s
    access  \s, ldr, \register, r1, (\block*.Lblock_\s)
    .elseif \block == .Lways_\s + .Lkept_\s
    ldr.w   \register, [r2, #2 * .Lblock_\s + .Lstepped_r2_\s]
    .elseif \block >= .Lways_\s
    access  \s, ldr, \register, r1, ((\block-.Lways_\s)*.Lblock_\s)
    .elseif \block
    access  \s, ldr, \register, r1, ((\block-.Lways_\s)*.Lblock_\s+2*.Ln_\s)
    .else
    ldr.w   \register, [r2, #.Lstepped_r2_\s]
    .endif
.endm

@ Stores a word in a block of the sub-matrices, counted from the top of the stack.
.macro store_block s, register, block
    access  \s, str, \register, r2, (\block*.Lblock_\s)
.endm

@ Copies words from r1 to r4, until r4 has reached r2.
.macro copy_up_to_r2
    .balign 4
1:  ldr     r3, [r1], #4
    str     r3, [r4], #4
    cmp     r4, r2
    blo     1b
.endm

@ Copies the short last block of an argument to `offset` in the frame, and pads it with zeros.
.macro pad_last_block s, number, offset
    argument \s, r1, \number, (.Lkept_\s*.Lblock_\s)
    add_offset r4, sp, \offset
    add_offset r2, r4, (.Llength_\s%.Lblock_\s)
    copy_up_to_r2
    add_offset r2, sp, (\offset+.Lblock_\s)
    movs    r3, #0
1:  str     r3, [r4], #4
    cmp     r4, r2
    blo     1b
.endm

@ Block 0 of a ring would begin before the polynomial, with entries that only meet the padding.
@ So it is copied, behind zeros, to the top of the stack. The copy runs one entry into block 1.
@ If the polynomial is short, its last block is padded in block 2.
.macro stage_ends s
    .if .Lring_\s
    .set .Lgap, .Lways_\s * .Lblock_\s - 2 * .Ln_\s
    .if .Lgap >= .Lblock_\s
    .error "the padding fills a whole block"
    .endif
    argument \s, r1, 1, 0
    mov     r2, sp
    movs    r3, #0
    add_offset r4, sp, .Lgap
1:  str     r3, [r2], #4
    cmp     r2, r4
    blo     1b
    add_offset r2, sp, .Lblock_\s
    copy_up_to_r2
    .if .Lkept_\s < .Lways_\s
    pad_last_block \s, 1, (2*.Lblock_\s)
    .endif
    .endif
.endm

@ Multiplies a slot by the two blocks on top of the stack, and pops them. If the matrix `slides`,
@ its second block stays as the first of the next one.
.macro product s, child, slot, slides=0
    .if \slot < .Lkept_\s
    argument \s, r0, 0, (\slot*.Lblock_\s)
    .else
    add_offset r0, sp, (.Lframe_\s+.Lspare_\s+(\slot-.Lkept_\s)*.Lblock_\s)
    .endif
    bl      \child
    .set .Lframe_\s, .Lframe_\s - .Lblock_\s
    .if !\slides
    pop_blocks \s, 1
    .endif
.endm

@ Runs the macro `body`, which turns products into rows, at each position. In a ring, r1 holds q - 1
@ in both halves. Any other split has only its slots left to read, so it pops its frame, and r1
@ holds the return address.
.macro make_rows s, body, twice=0
    .if .Lring_\s
    movw    r1, #.Lq_\s - 1
    movt    r1, #.Lq_\s - 1
    argument \s, r0, 0, (.Lblock_\s-4)
    .else
    pop.w   {r0, r1}
    .set .Lspare_\s, 0
    add_offset r0, r0, (.Lblock_\s-4)
    .endif
    position_loop \s, \body, 1, 0, \twice
.endm

@ Stores a word of the result.
@ A ring also divides by the power of two that the chain has gathered, and reduces mod q.
.macro store_row s, register, row
    .if .Lring_\s
    and.w   \register, r1, \register, lsr #.Llost_\s
    .endif
    store_slot \s, \register, \row
.endm

@ Multiplies both halves of x by the low half of factor.
.macro scale_halves x, factor, temporary
    smultb  \temporary, \x, \factor
    smulbb  \x, \x, \factor
    pkhbt   \x, \x, \temporary, lsl #16
.endm
