/* SPDX-License-Identifier: MIT */
@ The right forms of kronecker.inc for a *short* operand, whose coefficients have log q - 6 bits.
@
@ It is packed as if it were a left operand. That gives the rows c + d, c and d, where the right has
@ c, c - d and c + d, and it adds a multiple of the modulus that would make the products too long.

@ kron_subtract_rows: turns the frame's row d into c - d. No form is negative, so none borrows from
@ the next.
.macro difference_load
    ldr_at  r1, r0, (4 * .Lj)
    ldr_at  r2, r0, (4 * KRON_FORM + 4 * .Lj)
.endm

.macro difference_work
    sbcs.w  r5, r1, r2
.endm

.macro difference_store
    str_at  r5, r0, (4 * KRON_FORM + 4 * .Lj)
.endm

begin_pass kron_subtract_rows
    addw    r0, sp, #KRON_AT_LEFT + 4 * KRON_FORM
    cmp.w   r0, r0
    sweep   difference, 0, (4*KRON_ROWS), 64, 1, 4
end_pass kron_subtract_rows

@ kron_move_row: copies the four forms at r2 to r0, and gives each a lesser multiple of the modulus.
@ r3 steps through a table of what to add: a signed low word, and two words from KRON_WORDS - 1 on.
.macro move_load
    ldr_at  r1, r2, (4 * .Lj)
.endm

.macro move_work
  .if .Lj == 0
    adds.w  r5, r1, r6
  .else
    adcs.w  r5, r1, r6, asr #31
  .endif
.endm

.macro move_store
    str_at  r5, r0, (4 * .Lj)
.endm

begin_pass kron_move_row
    addw    lr, r2, #4 * KRON_FORM
1:  ldm     r3!, {r6-r8}
    sweep   move, 0, KRON_SHORT_WORDS, 12, 1, 4
    .if .Lmoved
    .error "a form must be moved in one round"
    .endif
    ldr_at  r1, r0, (4 * KRON_WORDS - 4)
    adds.w  r1, r1, r7
    str_at  r1, r0, (4 * KRON_WORDS - 4)
  .if KRON_SHORT_WORDS > KRON_WORDS
    adc.w   r5, r5, r8
    sweep_store move
  .endif
    step_pointers 1, r0, KRON_FORM, r2, KRON_FORM
    cmp.w   r2, lr
    bne.w   1b
end_pass kron_move_row

@ kron_top_columns: a right form may have one word more than kron_leaves reads. This adds its share
@ to the last four products, for the left forms at r0 and the right forms at r1.
.macro column_load
    ldr_at  r1, r0, (4 * .Lj)
    turned  column_fetch, 2, r4, r5
.endm

.macro column_fetch word, other
    ldr_at  \word, r2, (-4 * .Lj)
.endm

.macro column_add word, other
    umaal   \word, r7, r1, r6
.endm

.macro column_put word, other
    str_at  \word, r2, (-4 * .Lj)
.endm

.macro column_work
    turned  column_add, 2, r4, r5
.endm

.macro column_store
    turned  column_put, 2, r4, r5
.endm

.if KRON_SHORT_WORDS > KRON_WORDS
begin_pass kron_top_columns
    mov.w   r3, r1
    addw    lr, r1, #4 * KRON_FORM
    addw    r2, sp, #4 * KRON_PRODUCT - 4 - 4 * KRON_WORDS
1:  ldr_at  r6, r3, (4 * KRON_WORDS)
    set_each 0, r7
    sweep   column, 0, KRON_PACKED_WORDS, 16, 2, 8, r2, -8
    step_pointers 1, r0, (KRON_FORM-4*.Lmoved), r2, (4*.Lmoved-KRON_PRODUCT), r3, KRON_FORM
    cmp.w   r3, lr
    bne.w   1b
end_pass kron_top_columns
.endif

@ Points `register` at right row f, for a frame that is `frame` bytes above sp. Three rows wait in
@ r, and two in the frame.
.macro short_row_address register, f, frame
  .if \f < 3
    ldr     \register, [sp, #\frame + KRON_AT_R]
    addw    \register, \register, #4 * KRON_FORM * \f
  .elseif \f == 3
    add_offset \register, sp, (\frame+KRON_AT_PLANES)
  .else
    add_offset \register, sp, (\frame+KRON_AT_RIGHT)
  .endif
.endm

@ Makes all right forms from the coefficients in r, which it overwrites.
.macro short_forms
    ldr     r2, [sp, #KRON_AT_R]
    bl      kron_pack_up
    bl      kron_packed_forms
    bl      kron_subtract_rows
    table_address r3, kron_short_forms
    .set .Lrow, 0
  .irp source, 1, 2, 0, 3, 4
    short_row_address r0, .Lrow, 0
    add_offset r2, sp, (KRON_AT_LEFT+4*KRON_FORM*\source)
    bl      kron_move_row
    .set .Lrow, .Lrow + 1
  .endr
.endm

@ Pushes the four products of row f, for a frame that is `frame` bytes above sp.
.macro short_leaves f, frame
    add_offset r0, sp, (\frame+KRON_AT_LEFT+4*KRON_FORM*\f)
    short_row_address r1, \f, \frame
    bl      kron_leaves
  .if KRON_SHORT_WORDS > KRON_WORDS
    add_offset r0, sp, (\frame+4*KRON_PRODUCT+KRON_AT_LEFT+4*KRON_FORM*\f)
    short_row_address r1, \f, (\frame+4*KRON_PRODUCT)
    bl      kron_top_columns
  .endif
.endm
