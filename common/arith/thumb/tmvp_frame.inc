@ What all splits share: their stack frame, their loops, and calls to the next routine of the chain.
@
@ A k-way split cuts the vector into k blocks and the matrix into 2k. Its 2k - 1 products each have
@ a slot, which holds first a vector and then the product. Slots 0 to k - 1 are the blocks of the
@ caller's vector. The others start .Lspare bytes from the saved registers: a ring has them in its
@ frame, and any other split in the first half of its matrix, which it reads first and then pops.
@
@     sp -> sub-matrices, in the order of their use | a ring's slots | saved registers | the matrix
@
@ Loops run over the word positions in a block, downwards, with these pointers:
@
@     r0  the caller's vector     r1  the caller's matrix     r2  the frame
@
@ At assembly time, .Lblock is a block's size and .Lframe the distance from sp to the saved r0, in
@ bytes. .Lring is n in the first split of a chain, and 0 in the others.

.macro push_blocks count
    .if \count * .Lblock < 4096
    subw    sp, sp, #\count * .Lblock
    .else
    sub.w   sp, sp, #(\count * .Lblock) & ~255
    subw    sp, sp, #(\count * .Lblock) & 255
    .endif
    .set .Lframe, .Lframe + \count * .Lblock
    .if .Lframe > .Ldeepest
    .set .Ldeepest, .Lframe
    .endif
.endm

.macro pop_blocks count
    add_offset sp, sp, (\count*.Lblock)
    .set .Lframe, .Lframe - \count * .Lblock
.endm

@ Argument 0 or 1 of this split, plus an offset.
.macro argument register, number, offset
    .if \number == 1 && !.Lring
    add_offset \register, sp, (.Lframe+8+\offset)
    .exitm
    .elseif .Lframe + 4 < 4096
    ldr.w   \register, [sp, #.Lframe + 4 * \number]
    .else
    add_offset \register, sp, .Lframe
    ldr.w   \register, [\register, #4 * \number]
    .endif
    .if \offset
    add_offset \register, \register, \offset
    .endif
.endm

@ Runs the macro `body` at each position. It uses r2 and, as asked, r0 and r1. With `twice`, the
@ loop holds two copies, and an odd count enters at the second.
.macro each_position body, vector=0, matrix=0, twice=0
    .if \vector
    argument r0, 0, (.Lblock-4)
    .endif
    .if \matrix
    argument r1, 1, (.Lblock-4)
    .endif
    position_loop \body, \vector, \matrix, \twice
.endm

.macro position_loop body, vector, matrix, twice
    add_offset r2, sp, (.Lblock-4)
    .if \twice && .Lblock % 8
    b       2f
    .endif
    .balign 4
1:
    .if \twice
    one_position \body, \vector, \matrix
    .endif
2:  one_position \body, \vector, \matrix
    cmp.w   sp, r2
    bls.w   1b
.endm

.macro one_position body, vector, matrix
    .set .Lpending_r0, \vector
    .set .Lpending_r1, \matrix
    .set .Lpending_r2, 1
    \body
    .irp pointer, r0, r1, r2
    .if .Lpending_\pointer
    sub.w   \pointer, \pointer, #4
    .endif
    .endr
.endm

@ The first access at offset 0 also steps its pointer, which costs nothing.
.macro access operation, register, pointer, offset
    .if .Lpending_\pointer && \offset == 0
    \operation \register, [\pointer], #-4
    .set .Lpending_\pointer, 0
    .elseif \offset + 4 >= 4096
    add.w   \pointer, \pointer, #4096
    \operation\().w \register, [\pointer, #\offset - 4092 - 4 * .Lpending_\pointer]
    sub.w   \pointer, \pointer, #4096
    .else
    \operation\().w \register, [\pointer, #\offset + 4 - 4 * .Lpending_\pointer]
    .endif
.endm

.macro access_slot operation, register, slot
    .if \slot < .Lways
    access  \operation, \register, r0, (\slot*.Lblock)
    .else
    access  \operation, \register, r2, (.Lframe+.Lspare+(\slot-.Lways)*.Lblock)
    .endif
.endm

.macro load_slot register, slot
    access_slot ldr, \register, \slot
.endm

.macro store_slot register, slot
    access_slot str, \register, \slot
.endm

@ A ring's matrix is never written out: blocks from k on are the polynomial itself, and those
@ before k are the polynomial again, n entries lower. For block 0, see stage_first_block.
.macro load_block register, block
    .if !.Lring
    access  ldr, \register, r1, (\block*.Lblock)
    .elseif \block >= .Lways
    access  ldr, \register, r1, ((\block-.Lways)*.Lblock)
    .elseif \block
    access  ldr, \register, r1, ((\block-.Lways)*.Lblock+2*.Lring)
    .else
    ldr.w   \register, [r2, #4 - 4 * .Lpending_r2]
    .endif
.endm

.macro store_block register, block
    access  str, \register, r2, (\block*.Lblock)
.endm

@ Block 0 of a ring would begin before the polynomial, with entries that only meet the padding.
@ So it is copied, behind zeros, to the top of the stack. The copy runs one entry into block 1.
.macro stage_first_block
    .if .Lring
    .set .Lgap, .Lways * .Lblock - 2 * .Lring
    .if .Lgap >= .Lblock
    .error "the padding fills a whole block"
    .endif
    argument r1, 1, 0
    mov     r2, sp
    movs    r3, #0
    add_offset r4, sp, .Lgap
1:  str     r3, [r2], #4
    cmp     r2, r4
    blo     1b
    add_offset r2, sp, .Lblock
    .balign 4
1:  ldr     r3, [r1], #4
    str     r3, [r4], #4
    cmp     r4, r2
    blo     1b
    .endif
.endm

@ Multiplies a slot by the two blocks on top of the stack, and pops them. If the matrix `slides`,
@ its second block stays as the first of the next one.
.macro product child, slot, slides=0
    .if \slot < .Lways
    argument r0, 0, (\slot*.Lblock)
    .else
    add_offset r0, sp, (.Lframe+.Lspare+(\slot-.Lways)*.Lblock)
    .endif
    bl      \child
    .set .Lframe, .Lframe - .Lblock
    .if !\slides
    pop_blocks 1
    .endif
.endm

@ The loop that turns products into rows. In a ring, r1 holds q - 1 in both halves. Any other split
@ has only its slots left to read, so it pops its frame, and r1 holds the return address.
.macro make_rows body, twice=0
    .if .Lring
    movw    r1, #.Lq - 1
    movt    r1, #.Lq - 1
    argument r0, 0, (.Lblock-4)
    .else
    pop.w   {r0, r1}
    .set .Lspare, 0
    add_offset r0, r0, (.Lblock-4)
    .endif
    position_loop \body, 1, 0, \twice
.endm

@ A ring also divides by the power of two that the chain has gathered, and reduces mod q.
.macro store_row register, row
    .if .Lring
    and.w   \register, r1, \register, lsr #.Llost
    .endif
    store_slot \register, \row
.endm

@ Multiplies both halves of x by the low half of factor.
.macro scale_halves x, factor, temporary
    smultb  \temporary, \x, \factor
    smulbb  \x, \x, \factor
    pkhbt   \x, \x, \temporary, lsl #16
.endm
