/* SPDX-License-Identifier: MIT */
@ AES-256 in counter mode for PUBLIC keys: ntru_m4_aes256_ctr_public of aes256_ctr.h.
@
@ State:  four words, one for each column, with row r in byte r.
@ Method: one table gives SubBytes and MixColumns together (Daemen and Rijmen). Blocks differ in
@         one byte before round 1 and in one column before round 2, so those two rounds take five
@         look-ups, and the other bytes are folded into their keys.
@ Flash:  random reads would miss the flash's data cache, so the table is copied to the stack. The
@         loop over the blocks stays within 992 bytes, which the instruction cache holds.
@ Uses:   r0-r3, r12, flags. No FPU. FRAME + 36 bytes of stack.
@ Timing: addresses depend on the key.

#include "common/base/thumb.inc"

w0      .req r0
w1      .req r1
w2      .req r2
w3      .req r3
window  .req lr                 @ sp, less the distance by which the round keys are displaced

.equ ROUNDS, 14

@ The frame. The table comes first, so that sp is its base.
.equ KEY, 16
.equ TABLE_BYTES, 1024
.equ OUT, TABLE_BYTES
.equ END, OUT + 4
.equ COUNTER, OUT + 8           @ its last byte
.equ KEY_BYTE, OUT + 12         @ byte 15 of the key
.equ KEYS, OUT + 16
.equ FRAME, KEYS + (ROUNDS + 1) * KEY + 4

@ The assembler computes the table. In GF(2)[x]/(x^8 + x^4 + x^3 + x + 1), \result = \a * \b.
.macro field_product result, a, b
    .set .Lsum, 0
    .irp bit, 7, 6, 5, 4, 3, 2, 1, 0
    .set .Lsum, (.Lsum << 1) ^ ((.Lsum >> 7) * 0x11b) ^ (((\b >> \bit) & 1) * \a)
    .endr
    .set \result, .Lsum
.endm

@ Entry a is what MixColumns makes of s = SubBytes(a) in row 3: the bytes s, s, 3s and 2s.
begin_table aes_table
    .set .La, 0
    .rept 256
    .set .Lpower, .La
    .rept 6
    field_product .Lpower, .Lpower, .Lpower
    field_product .Lpower, .Lpower, .La
    .endr
    field_product .Linverse, .Lpower, .Lpower       @ a^254
    .set .Lv, .Linverse * 0x101
    .set .Ls, ((.Lv ^ (.Lv >> 4) ^ (.Lv >> 5) ^ (.Lv >> 6) ^ (.Lv >> 7)) & 0xff) ^ 0x63
    field_product .Ltwice, .Ls, 2
    .byte .Ls, .Ls, .Ltwice ^ .Ls, .Ltwice
    .set .La, .La + 1
    .endr
end_table aes_table

.macro split column, row0, row1, row2, row3
    uxtb.w  \row0, \column
    ubfx    \row1, \column, #8, #8
    ubfx    \row2, \column, #16, #8
    lsr.w   \row3, \column, #24
.endm

@ Replaces each byte by its entry in the table. ldr takes the whole entry, and ldrb the S-box alone.
.macro look_up load, bytes:vararg
    .irp byte, \bytes
    \load\().w \byte, [sp, \byte, lsl #2]
    .endr
.endm

@ \result = \sum + what \load gave for a byte of this row.
.macro add_row load, result, sum, row, entry
    .ifc \load, ldr
    .set .Lturn, 24 - 8 * \row
    .else
    .set .Lturn, (32 - 8 * \row) & 31
    .endif
    .if .Lturn
    eor     \result, \sum, \entry, ror #.Lturn
    .else
    eor.w   \result, \sum, \entry
    .endif
.endm

@ Does the round with key \n: in full if \load is ldr, and without MixColumns if ldrb. Row r of
@ column c goes to column c - r. Two columns are taken at a time, so that the loads fall into two
@ runs. Column 1 starts from the entry that needs no rotation, and gets its key in the second run.
@ Uses r4-r12.
.macro round n, load=ldr
    split   w0, r4, r5, r6, r7
    split   w1, r8, r9, r10, r11
    ldr.w   w0, [window, #KEYS + KEY * \n]
    ldr.w   w1, [window, #KEYS + KEY * \n + 8]
    ldr.w   r12, [window, #KEYS + KEY * \n + 12]
    look_up \load, r4, r5, r6, r7, r8, r9, r10, r11
    add_row \load, w0, w0, 0, r4
    add_row \load, w0, w0, 1, r9
    add_row \load, r4, w1, 2, r6                @ column 2, for now
    add_row \load, r4, r4, 3, r11
    add_row \load, r12, r12, 1, r5              @ column 3
    add_row \load, r12, r12, 2, r10
    .ifc \load, ldr
    add_row \load, w1, r7, 0, r8
    .else
    add_row \load, w1, r8, 3, r7
    .endif

    split   w2, r5, r6, r7, w2
    split   w3, r8, r9, r10, w3
    ldr.w   r11, [window, #KEYS + KEY * \n + 4]
    look_up \load, r5, r6, r7, w2, r8, r9, r10, w3
    eor.w   w1, w1, r11
    add_row \load, w0, w0, 2, r7
    add_row \load, w0, w0, 3, w3
    add_row \load, w1, w1, 1, r6
    add_row \load, w1, w1, 2, r10
    add_row \load, r12, r12, 3, w2
    add_row \load, w3, r12, 0, r8
    add_row \load, w2, r4, 0, r5
    add_row \load, w2, w2, 1, r9
.endm

@ Keeps r2 and r3.
.macro copy_table
    movw    r0, #:lower16:aes_table
    movt    r0, #:upper16:aes_table
    mov     r1, sp
    add     r12, r0, #TABLE_BYTES
1:  .rept 4
    ldm     r0!, {r4-r11}
    stm     r1!, {r4-r11}
    .endr
    cmp     r0, r12
    bne     1b
.endm

@ Writes the 60 words of the schedule. r2 = key.
.macro expand_key
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr     r7, [r2, #4 * \i]
    str     r7, [sp, #KEYS + 4 * \i]
    .endr
    add     r8, sp, #KEYS
    add     r9, sp, #KEYS + 2 * KEY
    mov     r10, #2
1:  split   r7, r4, r5, r6, r0                  @ r7 is the latest word
    look_up ldrb, r4, r5, r6, r0
    orr     r4, r4, r5, lsl #8
    orr     r4, r4, r6, lsl #16
    orr     r0, r4, r0, lsl #24
    lsrs    r1, r10, #1
    bcs     2f
    movs    r2, #1                              @ even rounds have RotWord and a round constant
    lsls    r2, r1
    lsrs    r2, #1
    eor     r0, r2, r0, ror #8
2:  ldm     r8!, {r4-r7}
    eors    r4, r0
    eors    r5, r4
    eors    r6, r5
    eors    r7, r6
    stm     r9!, {r4-r7}
    add     r10, r10, #1
    cmp     r10, #ROUNDS
    bls     1b
.endm

@ Runs two rounds on the bytes that do not vary, and leaves what they contribute in the first word
@ of round key 1 and in round key 2. A varying byte goes in as 0, and entry 0 is taken out again.
@ r3 = counter.
.macro fold_constant_bytes
    add     r4, sp, #KEYS
    ldm     r4, {r4-r7}
    .irp i, 0, 1, 2, 3
    ldr     w\i, [r3, #4 * \i]
    .endr
    lsr     r8, w3, #24
    lsr     r9, r7, #24
    str     r8, [sp, #COUNTER]
    str     r9, [sp, #KEY_BYTE]
    eors    w0, r4
    eors    w1, r5
    eors    w2, r6
    eors    w3, r7
    bic     w3, w3, #0xff000000
    mov     window, sp
    round   1
    ldr     r4, [sp]
    eors    w0, r4
    str     w0, [sp, #KEYS + KEY]
    movs    w0, #0
    round   2
    ldr     r4, [sp]
    add_column_0 r4, r4, r4, r4
    add     r4, sp, #KEYS + 2 * KEY
    stm     r4, {w0-w3}
.endm

@ Adds the entries for the four rows of column 0 to the state.
.macro add_column_0 row0, row1, row2, row3
    add_row ldr, w0, w0, 0, \row0
    add_row ldr, w3, w3, 1, \row1
    add_row ldr, w2, w2, 2, \row2
    add_row ldr, w1, w1, 3, \row3
.endm

@ Does rounds 1 and 2 of the next block.
.macro first_rounds
    ldr.w   r4, [sp, #COUNTER]
    ldr.w   r5, [sp, #KEY_BYTE]
    eors.n  r5, r4
    adds.n  r4, #1
    ldr.w   r6, [sp, #KEYS + KEY]
    ldr.w   w0, [sp, #KEYS + 2 * KEY]
    look_up ldr, r5
    str.w   r4, [sp, #COUNTER]
    eor.w   r6, r6, r5
    split   r6, r4, r5, r7, r8
    .irp i, 1, 2, 3
    ldr.w   w\i, [sp, #KEYS + 2 * KEY + 4 * \i]
    .endr
    look_up ldr, r4, r5, r7, r8
    add_column_0 r4, r5, r7, r8
.endm

@ Does rounds 3 to 14. The rounds are numbered as in the last of four passes. The first pass lacks
@ one, and its keys lie nine places lower.
.macro later_rounds
    sub.w   window, sp, #9 * KEY
    b.w     3f
2:  add.w   window, window, #3 * KEY
    round   11
3:  round   12
    round   13
    cmp.w   sp, window
    bne.w   2b
    round   14, ldrb
.endm

@ In: r0 = out, r1 = blocks, r2 = key, r3 = counter.
function ntru_m4_aes256_ctr_public
    push    {r4-r11, lr}
    subw    sp, sp, #FRAME
    add     r1, r0, r1, lsl #4
    str     r0, [sp, #OUT]
    str     r1, [sp, #END]
    copy_table
    expand_key
    fold_constant_bytes

    .balign 4
1:  first_rounds
    later_rounds
    ldr.w   r4, [sp, #OUT]
    ldr.w   r5, [sp, #END]
    str.n   w1, [r4, #4]
    str.n   w2, [r4, #8]
    str.n   w3, [r4, #12]
    str     w0, [r4], #16
    str.w   r4, [sp, #OUT]
    cmp.n   r4, r5
    bne     1b
    addw    sp, sp, #FRAME
    pop     {r4-r11, pc}
end_function ntru_m4_aes256_ctr_public, stack=(FRAME+36)
