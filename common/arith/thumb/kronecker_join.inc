/* SPDX-License-Identifier: MIT */
@ From the leaves of kronecker.inc to a stream. Sums are in two's complement until they are laid.

@ kron_join_three: replaces the last four products, S and m1-m3, by the negated convolution of
@ length 3: m2 - Q, m1 - Q and m3 - Q, where Q = (S + m1 + m2 + m3) / 3.
@ r5 is -Q. One UMAAL a word divides exactly, as -1/3 = 0x55555555 / (1 - 2^32).
.macro at_product operation, register, g
    \operation \register, r0, ((3 - \g) * KRON_PRODUCT - 4 * .Lj)
.endm

.macro join_load
    at_product ldr_at, r1, 0
    at_product ldr_at, r2, 1
    at_product ldr_at, r3, 2
.endm

.macro join_work
    adcs.w  r1, r1, r2
    at_product ldr_at, r4, 3
    umaal   r1, r8, r3, kron_one
    umaal   r1, r9, r4, kron_one
    umaal   r5, lr, r1, r7
    umaal   r3, r10, r5, kron_one
    at_product str_at, r3, 0
    umaal   r2, r11, r5, kron_one
    at_product str_at, r2, 1
    umaal   r4, r12, r5, kron_one
.endm

.macro join_store
    at_product str_at, r4, 2
.endm

begin_pass kron_join_three
    addw    r0, sp, #KRON_PRODUCT - 4
    set_each 0, r5, r8, r9, r10, r11, r12, lr
    set_each 1, kron_one
    set_each 0x55555555, r7
    cmn.w   kron_one, #0
    sweep   join, 0, (KRON_PACKED_WORDS+KRON_WORDS), 56, 1, -4
    addw    sp, sp, #KRON_PRODUCT
end_pass kron_join_three

@ A *fold* halves the length of the sums, by 2^n = w^7, and writes two *parts* at r0. Write w = u v
@ with u^3 = v^4 = 1, so that w^7 = u / v. The low words for u^k, at r2, are thus joined by the high
@ words for u^(k-1), at r3, times 2^KRON_SPARE_BITS (r7) and 1 / v. Rows count from the last pushed.
.macro load_low register, row, top
  .if \top
    mov.w   \register, #0
  .else
    ldr_at  \register, r2, (3 * \row * KRON_PRODUCT - 4 * .Lj)
  .endif
.endm

.macro load_high register, row, top
  .if \top && KRON_PACKED_WORDS == KRON_WORDS
    ldr_at  \register, r3, (3 * \row * KRON_PRODUCT - 4 * (.Lj - 1))
    asr.w   \register, \register, #31
  .else
    ldr_at  \register, r3, (3 * \row * KRON_PRODUCT - 4 * .Lj)
  .endif
.endm

.macro fold_sweep name, bytes
    set_each 1, kron_one
    set_each (1<<KRON_SPARE_BITS), r7
    cmp.w   kron_one, #0
    sweep   \name, 0, KRON_WORDS, \bytes, 1, 4, r2, -4, r3, -4
    one_word \name, 1
.endm

@ kron_fold_complex: at v = i, the real part is row 0 less row 2, and the imaginary part is row 1
@ less row 2.
.macro complex_load top=0
    load_high r1, 2, \top
    load_high r4, 1, \top
    load_high r5, 0, \top
.endm

.macro complex_work top=0
    sbcs.w  r5, r1, r5                  @ minus the high real part
    mvn.w   lr, r1
    umaal   lr, r8, r4, kron_one        @ the high imaginary part
    load_low r1, 2, \top
    load_low r4, 0, \top
    mvn.w   r1, r1
    umaal   r4, r9, r1, kron_one
    umaal   r4, r10, lr, r7
    load_low lr, 1, \top
    str_at  r4, r0, (4 * .Lj)
    umaal   lr, r11, r1, kron_one
    umaal   lr, r12, r5, r7
.endm

.macro complex_store
    str_at  lr, r0, (KRON_PART + 4 * .Lj)
.endm

begin_pass kron_fold_complex
    set_each 1, r8, r9, r11
    set_each 0, r10, r12
    fold_sweep complex, 64
end_pass kron_fold_complex

@ kron_fold_real: rows 1 and 0 are minus the values at v = 1 and v = -1. The parts are the values'
@ sum and difference, each lifted by 2^KRON_LIFT_BITS (2^n - 1) to make the components positive.
.macro real_load top=0
  .if \top
    set_word r1, (-(1<<(KRON_LIFT_BITS-KRON_SPARE_BITS)))
  .else
    load_low r1, 1, 0
  .endif
    load_high r4, 1, \top
    load_low r5, 0, \top
    load_high r12, 0, \top
.endm

.macro real_work top
    umaal   r1, r8, r4, r7
    mvn.w   r12, r12
    umaal   r5, r9, r12, r7
    mvn.w   lr, r1
    sbcs.w  r1, lr, r5
    str_at  r1, r0, (4 * .Lj)
    umaal   lr, r10, r5, kron_one
.endm

.macro real_store
    complex_store
.endm

begin_pass kron_fold_real
    set_word r8, ((1<<KRON_LIFT_BITS)-1)
    set_each (1<<KRON_SPARE_BITS), r9
    set_each 0, r10
    fold_sweep real, 48
end_pass kron_fold_real

@ kron_lay: adds up the stream at r0 from the parts at r1. Four times a component is a part of the
@ real fold, plus or minus twice one of the complex fold. Places repeat the components with period
@ 12, so no carry has to go round the end.
@ r6 is that factor 2, or 0 to lay only the real parts, which are twice the components of period 6.
@ r2 to r3 is a table of places. Each has its offsets in the parts and in the stream (halfwords),
@ its shift and whether it is cut to three words (bytes), and a halfword that is -1 to subtract.
.macro lay_fetch word, other
    ldr_at  r1, r2, (4 * .Lj)
    ldr_at  \word, r2, (6 * KRON_PART + 4 * .Lj)
.endm

.macro lay_combine word
    eor.w   r1, r1, r10
    umaal   \word, r8, r1, r6
.endm

.macro lay_shift word, other
    lay_combine \word
    umaal   \word, r9, \word, r7
.endm

.macro lay_put word, other
    str_at  \word, r0, (4 * .Lj)
.endm

.macro lay_load
    turned  lay_fetch, 2, r4, r5
.endm

.macro lay_work
    turned  lay_shift, 2, r4, r5
.endm

.macro lay_store
    turned  lay_put, 2, r4, r5
.endm

begin_pass kron_lay
    vmov    s0, r3
    mov.w   lr, r2
    mov.w   r11, r0
    mov.w   r12, r1
    set_each 0, r1, r2, r3
    stm     r0, {r1-r3}
1:  ldrh.w  r0, [lr, #2]
    ldrb.w  r7, [lr, #4]
    ldrb.w  r5, [lr, #5]
    ldrsh.w r10, [lr, #6]
    ldrh    r2, [lr], #8
    add.w   r2, r12, r2
    add.w   r0, r11, r0
    set_each 1, r1
    lsl.w   r7, r1, r7
    and.w   r8, r10, r6
    set_each 0, r9
    .set .Lj, 0
  .rept 3                               @ These words overlap the component before.
    lay_fetch r4
    ldr_at  r3, r0, (4 * .Lj)
    lay_combine r4
    umaal   r3, r9, r4, r7
    lay_put r3
    .set .Lj, .Lj + 1
  .endr
    subs.n  r7, #1
    cmp.n   r5, #0
    bne.w   2f
    sweep   lay, 3, (KRON_WORDS-2), 24, 2, 8, r2, 8
    add.w   r0, r0, #4 * (.Lj - 3)
2:  set_each 0, r1
    str.w   r9, [r0, #12]
    str.w   r1, [r0, #16]
    vmov    r1, s0
    cmp.w   lr, r1
    bne.w   1b
end_pass kron_lay

.macro lay_stream table, places, weight=2
    movs    r6, #\weight
    table_address r2, \table
    add     r3, r2, #8 * \places
    bl      kron_lay
.endm
