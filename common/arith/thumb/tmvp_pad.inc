/* SPDX-License-Identifier: MIT */
@ tmvp_pad SIZE, PADDED: a product of an even size by the routine of a greater one, under the
@ contract of tmvp.inc. Blocks are whole words, so this is how a chain ends in an odd leaf: for
@ leaves of 11, the product of 22 is padded to 24. Any values; no bit is lost.
@
@ The frame holds the matrix with zeros at both ends, and then the vector with zeros behind it.

@ Copies words from r1 to r2, and steps both. Uses r3-r10.
.macro copy_words count
    .rept \count / 8
    ldmia   r1!, {r3-r10}
    stmia   r2!, {r3-r10}
    .endr
    .rept \count % 8 / 2
    ldmia   r1!, {r3, r4}
    stmia   r2!, {r3, r4}
    .endr
    .if \count % 2
    ldr     r3, [r1], #4
    str     r3, [r2], #4
    .endif
.endm

@ Stores r11 at r2 so many times, and steps r2.
.macro fill_words count
    .rept \count
    str     r11, [r2], #4
    .endr
.endm

.macro tmvp_pad size, padded
    .if \size % 2 || \size >= \padded
    .error "only an even size can be padded, and only to a greater one"
    .endif
    .set .Lways_\size, 0
    .set .Llost_\size, .Llost_\padded
    .set .Lstack_\size, TMVP_SPLIT_SAVES + 6 * \padded + .Lstack_\padded
    local_function tmvp_\size
    mov     r1, sp
    push    {r0, lr}
    subw    sp, sp, #6 * \padded
    mov     r2, sp
    mov     r11, #0
    fill_words ((\padded-\size)/2)
    copy_words \size
    fill_words ((\padded-\size)/2)
    mov     r1, r0
    mov     r0, r2
    copy_words (\size/2)
    fill_words ((\padded-\size)/2)
    bl      tmvp_\padded
    ldr     r2, [sp, #4 * \padded]
    addw    r1, sp, #2 * \padded
    copy_words (\size/2)
    ldr     r1, [sp, #4 * \padded + 4]
    add_offset sp, sp, (4*\padded+TMVP_SPLIT_SAVES+2*\size)
    bx      r1
    end_function tmvp_\size
.endm
