/* SPDX-License-Identifier: MIT */
@ TMVP-2 and its three leaves of 16 in a straight line, under the contract of tmvp.inc.
@ Any values; no bit is lost. P and d are those of tmvp_fused_rows.inc.
@
@ Method: the strips of tmvp_leaf.inc. A strip of P stays in its accumulators, and row 0 goes on
@         from there. The frame holds d.
@ Uses:   the core registers as a leaf does     s0-s23    v0, v1 and their sum
@         s24-s27  a strip of P                 s30, s31  the vector's address, the return address

.set FUSED_BLOCK, 2 * 16
.set FUSED_FRAME, 3 * FUSED_BLOCK

@ Loads a word of each of the matrix's blocks.
.macro load_column word, a0, a1, a2, a3
    ldr.w   \a0, [sp, #FUSED_FRAME + 4 * \word]
    ldr.w   \a1, [sp, #FUSED_FRAME + 4 * \word + FUSED_BLOCK]
    ldr.w   \a2, [sp, #FUSED_FRAME + 4 * \word + 2 * FUSED_BLOCK]
    ldr.w   \a3, [sp, #FUSED_FRAME + 4 * \word + 3 * FUSED_BLOCK]
.endm

@ Stores that word of the first two blocks of d, and leaves that of the third in `last`.
.macro column_differences word, a0, a1, a2, a3, last
    usub16  \a0, \a0, \a1
    usub16  \a1, \a1, \a2
    put_word \a0, sp, \word
    put_word \a1, sp, (\word+8)
    usub16  \last, \a2, \a3
.endm

@ Makes two or three words of each block of d. The last waits in lr, to be stored after a load.
.macro fused_differences word, count
    load_column \word, r0, r1, r2, r3
    load_column (\word+1), r4, r5, r6, r7
    .if \count == 3
    load_column (\word+2), r8, r9, r10, r11
    .endif
    .if \word
    put_word lr, sp, (\word+15)
    .endif
    column_differences \word, r0, r1, r2, r3, r2
    put_word r2, sp, (\word+16)
    .if \count == 3
    column_differences (\word+1), r4, r5, r6, r7, r6
    put_word r6, sp, (\word+17)
    column_differences (\word+2), r8, r9, r10, r11, lr
    .else
    column_differences (\word+1), r4, r5, r6, r7, lr
    .endif
.endm

@ Moves four words of v0, of v1 and of their sum to the FPU. r0 holds the vector's address.
.macro fused_vectors word
    .set .Lj, \word
    .irp register, r1, r2, r3, r4
    get_word \register, r0, .Lj
    .set .Lj, .Lj + 1
    .endr
    .irp register, r5, r6, r7, r8
    get_word \register, r0, (.Lj+4)
    .set .Lj, .Lj + 1
    .endr
    vector_words \word, r1, r5
    vector_words (\word+1), r2, r6
    vector_words (\word+2), r3, r7
    vector_words (\word+3), r4, r8
.endm

.macro move_to_fpu register, fpu_register
    vmov    \fpu_register, \register
.endm

.macro vector_words word, v0, v1
    with_fpu_register \word, move_to_fpu, \v0
    with_fpu_register (\word+8), move_to_fpu, \v1
    uadd16  \v0, \v0, \v1
    with_fpu_register (\word+16), move_to_fpu, \v0
.endm

@ Loads the first four matrix words of a strip.
.macro begin_strip matrix
    ldr.n   r0, [sp, #\matrix]
    ldr.n   r1, [sp, #\matrix + 4]
    ldr.n   r2, [sp, #\matrix + 8]
    ldr.n   r3, [sp, #\matrix + 12]
.endm

@ Stores r6, r8, r10 and r12 from the given word of the vector at r4.
.macro store_strip word
    put_word r6, r4, \word
    put_word r8, r4, (\word+1)
    put_word r10, r4, (\word+2)
    put_word r12, r4, (\word+3)
.endm

@ Makes a strip of each row, from the given word on. It stores that of row 0, and leaves that of
@ row 1 for store_strip. It follows begin_strip for the strip of P.
.macro fused_strips word
    strip_sums 8, matrix=(FUSED_FRAME+FUSED_BLOCK+4*\word+16), vector=16
    pack_strip r2, r3, r4, r5
    vmov    s24, s25, r2, r3
    vmov    s26, s27, r4, r5
    begin_strip (4*\word)
    strip_sums 8, matrix=(4*\word+16), vector=8, starts=0
    vmov    r4, s30
    pack_strip r6, r8, r10, r12
    begin_strip (FUSED_BLOCK+4*\word)
    store_strip \word
    strip_sums 8, matrix=(FUSED_BLOCK+4*\word+16)
    vmov    r4, s30
    pack_strip r6, r8, r10, r12
    vmov    r0, r1, s24, s25
    vmov    r2, r3, s26, s27
    usub16  r6, r0, r6
    usub16  r8, r1, r8
    usub16  r10, r2, r10
    usub16  r12, r3, r12
.endm

.macro fused_by_strips size
    .set .Lstack_\size, FUSED_FRAME
    subw    sp, sp, #FUSED_FRAME
    vmov    s30, s31, r0, lr
    fused_vectors 0
    fused_vectors 4
    fused_differences 0, 3
    fused_differences 3, 3
    fused_differences 6, 2
    begin_strip (FUSED_FRAME+FUSED_BLOCK)
    put_word lr, sp, 23
    fused_strips 0
    begin_strip (FUSED_FRAME+FUSED_BLOCK+16)
    store_strip 8
    fused_strips 4
    vmov    lr, s31
    store_strip 12
    addw    sp, sp, #FUSED_FRAME + 2 * \size
    bx      lr
.endm
