/* SPDX-License-Identifier: MIT */
@ kron_leaves: pushes the products of the four left forms at r0 and the four right forms at r1.
@
@ A *strip* holds some rows of the left form in registers, and adds their product with the right
@ form to the sum so far. Each column takes a UMAAL for each row, and three cycles to move data, so
@ strips are as wide as can be. Six rows leave no register for a pointer: the right form waits in
@ the FPU, and sp addresses the product. A product has its low word at the highest address, so that
@ nothing live is ever below sp. Narrow strips, with pointers, do the rows that are left.

kron_right      .req s27
kron_rows       .req s28
kron_rows_end   .req s29
kron_last       .req s30

@ Adds `factor` times the rows in r8-r12 and lr to the window, with `carry` coming in at its foot.
@ The window's foot is then finished, and `carry` is its new head.
.macro multiply_column factor, carry, w0, w1, w2, w3, w4, w5
    multiply_row \factor, \carry, r8, \w0
    multiply_row \factor, \carry, r9, \w1
    multiply_row \factor, \carry, r10, \w2
    multiply_row \factor, \carry, r11, \w3
    multiply_row \factor, \carry, r12, \w4
    multiply_row \factor, \carry, lr, \w5
.endm

.macro multiply_row factor, carry, row, word
  .ifnb \word
    umaal   \word, \carry, \row, \factor
  .endif
.endm

@ The roles of r0-r7 turn by one place in each column.
.macro wide_column carry, finished, window:vararg
    .set .Lat, 4 * (KRON_WORDS + 5 - .Lj)
  .if .Lj
    ldr.n   \carry, [sp, #.Lat]
    str.n   \finished, [sp, #.Lat + 4]
  .else
    ldr.w   \carry, [sp, #.Lat]
  .endif
    with_fpu_register .Lj, vmov, \finished
    multiply_column \finished, \carry, \window
.endm

.macro wide_drain carry, words:vararg
    .set .Lat, 24
  .irp word, \words
    str.n   \word, [sp, #.Lat]
    .set .Lat, .Lat - 4
  .endr
.endm

.macro wide_strip
    sub.n   sp, #24
    movs.n  r2, #0
    ldm     r0!, {r8-r12, lr}
    vmov    kron_rows, r0
    umull   r4, r5, r2, r2
    umull   r6, r7, r2, r2
    mov.w   r3, r2
    .set .Lj, 0
  .rept KRON_WORDS
    turned  wide_column, 8, r0, r1, r2, r3, r4, r5, r6, r7
    .set .Lj, .Lj + 1
  .endr
    turned  wide_drain, 8, r0, r1, r2, r3, r4, r5, r6, r7
.endm

@ A narrow strip has the product at r0, the right form at r2, and its next rows at lr.
.macro narrow_turned action
  .if KRON_NARROW_ROWS == 4
    turned  \action, 6, r3, r4, r5, r6, r7, r12
  .elseif KRON_NARROW_ROWS == 3
    turned  \action, 5, r3, r4, r5, r6, r7
  .else
    .error "a narrow strip has three or four rows"
  .endif
.endm

.macro narrow_fetch carry, others:vararg
    ldr_at  r1, r2, (4 * .Lj)
    ldr_at  \carry, r0, (-4 * .Lj)
.endm

.macro narrow_multiply carry, finished, window:vararg
    multiply_column r1, \carry, \window
.endm

.macro narrow_finish carry, finished, foot, others:vararg
    str_at  \foot, r0, (-4 * .Lj)
.endm

.macro narrow_load
    narrow_turned narrow_fetch
.endm

.macro narrow_work
    narrow_turned narrow_multiply
.endm

.macro narrow_store
    narrow_turned narrow_finish
.endm

.macro narrow_strip
    movs.n  r5, #0
    movs.n  r6, #0
  .if KRON_NARROW_ROWS == 4
    ldm     lr!, {r8-r11}
  .else
    ldm     lr!, {r8-r10}
  .endif
    umull   r7, r12, r5, r5
    .set .Lroles, KRON_NARROW_ROWS + 2
    sweep   narrow, 0, KRON_WORDS, (4+4*.Lroles), .Lroles, (-4*.Lroles), r2, (4*.Lroles)
  .rept KRON_NARROW_ROWS
    narrow_store
    .set .Lj, .Lj + 1
  .endr
.endm

.set KRON_NARROW_BYTES, KRON_FORM - 24 * KRON_WIDE_STRIPS

begin_pass kron_leaves
    addw    r2, r0, #4 * KRON_FORM
    vmov    kron_last, r2
    vmov    kron_right, r1
1:  vmov    r1, kron_right
    add.w   r2, r0, #24 * KRON_WIDE_STRIPS
    vmov    kron_rows_end, r2
    add.w   r2, r1, #KRON_FORM
    vmov    kron_right, r2
    sub.n   sp, #4 * KRON_WORDS
    movs.n  r2, #0
  .if KRON_WIDE_STRIPS
    with_fpu_register (KRON_WORDS-1), load_fpu_up_to, r1
  .endif
    .set .Lj, 0
  .rept KRON_WORDS
    str.n   r2, [sp, #4 * .Lj]
    .set .Lj, .Lj + 1
  .endr
  .if KRON_WIDE_STRIPS
    .balign 4
2:  wide_strip
    vmov    r0, kron_rows
    vmov    r1, kron_rows_end
    cmp     r0, r1
    bne.w   2b
  .endif
  .if KRON_NARROW_STRIPS
    adds    r0, #KRON_NARROW_BYTES
    sub     sp, #KRON_NARROW_BYTES
  .endif
    vmov    r1, kron_last
    cmp.w   r0, r1
    bne.w   1b

  .if KRON_NARROW_STRIPS
    sub.w   lr, r0, #3 * KRON_FORM + KRON_NARROW_BYTES
    vmov    r2, kron_right
    subw    r2, r2, #4 * KRON_FORM
    addw    r0, sp, #4 * KRON_PRODUCT - 4 - 24 * KRON_WIDE_STRIPS
    .balign 4
3:
    .if KRON_NARROW_STRIPS > 1
    add.w   r1, lr, #KRON_NARROW_BYTES
    vmov    kron_rows_end, r1
    .endif
4:  narrow_strip
    .if KRON_NARROW_STRIPS > 1
    step_pointers 4, r0, (.Lmoved-KRON_NARROW_ROWS), r2, (-.Lmoved)
    vmov    r1, kron_rows_end
    cmp.w   lr, r1
    bne.w   4b
    step_pointers 1, r0, (KRON_NARROW_BYTES-KRON_PRODUCT), r2, KRON_FORM
    .else
    step_pointers 1, r0, (4*.Lmoved-KRON_PRODUCT), r2, (KRON_FORM-4*.Lmoved)
    .endif
    vmov    r1, kron_last
    cmp.w   lr, r1
    add.w   lr, lr, #24 * KRON_WIDE_STRIPS
    bne.w   3b
  .endif
end_pass kron_leaves
