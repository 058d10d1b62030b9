/* SPDX-License-Identifier: MIT */
@ From the operands of kronecker.inc to their forms, which lie KRON_FORM apart, low word first.
@
@ A pass runs several long additions side by side. One has the carry flag. Each of the others is
@ UMAAL x, carry, y, one, and subtracts by adding the complement with a first carry of 1.

kron_one    .req r6

@ kron_planes: writes the digits at r2 to r0 as two planes of bits, t = 1 and t != -1, word by
@ word in turns. One multiplication gathers bit 1 of each of eight nibbles.
.macro eight_digits byte, low, high
    and     \low, \low, #EACH_BYTE(3)
    and     \high, \high, #EACH_BYTE(3)
    orr     \high, \low, \high, lsl #4
    bic     \low, r12, \high
    and     \high, \low, \high, lsl #1
    umull   r1, \high, \high, lr
    umull   r1, \low, \low, lr
    strb.w  \high, [r0, #\byte]
    strb.w  \low, [r0, #4 + \byte]
.endm

begin_pass kron_planes
    mov     r12, #0x22222222
    set_word lr, 0x81020400
    add     r11, r0, #8 * KRON_WORDS
    .balign 4
1:  ldm     r2!, {r3-r10}
    eight_digits 0, r3, r4
    eight_digits 1, r5, r6
    eight_digits 2, r7, r8
    eight_digits 3, r9, r10
    adds    r0, #8
    cmp     r0, r11
    bne     1b
end_pass kron_planes

@ kron_reverse_planes: writes to r0 the planes of -t[n - 1 - i], from those of t just below r0.
@ The negation lets the decoder add where it would subtract.
begin_pass kron_reverse_planes
    add     r7, r0, #8 * KRON_WORDS - 8
    mov     r1, r0
    ldmdb   r1!, {r2, r3}
    rbit    r2, r2
    rbit    r3, r3
    .balign 4
1:  mvn     r4, r3, lsr #KRON_SPARE_BITS
    mvn     r5, r2, lsr #KRON_SPARE_BITS
    cmp     r0, r7
    beq.n   2f
    ldmdb   r1!, {r2, r3}
    rbit    r2, r2
    rbit    r3, r3
    bic     r4, r4, r3, lsl #32 - KRON_SPARE_BITS
    bic     r5, r5, r2, lsl #32 - KRON_SPARE_BITS
    stm     r0!, {r4, r5}
    b.n     1b
2:  ubfx    r4, r4, #0, #32 - KRON_SPARE_BITS
    stm     r0!, {r4, r5}
end_pass kron_reverse_planes

@ kron_ternary_forms: writes to r0 the four forms of one row, from the planes at r2.
@ The planes' bits add up to t + 1. So flipping both negates a digit, making them 0 and 1 drops it,
@ and a form is the sum of the masked planes, plus 1.
@ r3 is a row of a table: the masks to keep and to flip, three first carries and four top words.
.set KRON_FORM_ROW, 4 * 9

.macro ternary_load first
    ldr_at  r10, r2, (8 * .Lj)
    ldr_at  r11, r2, (8 * .Lj + 4)
.endm

@ The last operand is the mask of the word's digits whose index is k mod 3.
.macro with_third k, operation, result, source
  .if (.Lj + 48 + \k) % 3 == 0
    \operation \result, \source, r5
  .elseif (.Lj + 48 + \k) % 3 == 1
    \operation \result, \source, r5, lsl #1
  .else
    \operation \result, \source, r5, lsr #1
  .endif
.endm

@ Form g negates the digits at g mod 3, and drops those at g + 1, which leaves r1 ones to borrow.
.macro ternary_difference g, result, carry, first
    with_third \g, eor.w, \result, r10
    with_third (\g+1), bic.w, \result, \result
    with_third \g, eor.w, r1, r11
    with_third (\g+1), orr.w, r1, r1
  .if \first
    sub.w   r1, r1, #KRON_BORROW
  .endif
    umaal   \result, \carry, r1, kron_one
    str_at  \result, r0, (\g * KRON_FORM + 4 * .Lj)
.endm

.macro ternary_work first=0
    eor.w   r10, r10, r4
    and.w   r10, r10, r3
    eor.w   r11, r11, r4
    orn     r11, r11, r3
    ternary_difference 1, r12, r8, \first
    ternary_difference 2, lr, r9, \first
    umaal   r10, r7, r11, kron_one
    str_at  r10, r0, (4 * .Lj)
    adcs.w  r12, r12, lr
.endm

.macro ternary_store
    str_at  r12, r0, (3 * KRON_FORM + 4 * .Lj)
.endm

begin_pass kron_ternary_forms
    mov.w   r1, r3
    ldm     r1!, {r3, r4, r7-r9}
    vmov    s0, r1
    set_word r5, 0x49249249
    set_each 1, kron_one
    cmn.w   kron_one, #0
    .set .Lj, 0
    one_word ternary, 1
    sweep   ternary, 1, (KRON_WORDS-1), 88, 3, 12, r2, 24
    vmov    r1, s0
    .set .Lg, 0
  .rept 4
    ldr.w   r2, [r1, #4 * .Lg]
    ldr_at  r3, r0, (.Lg * KRON_FORM + 4 * (.Lj - 1))
    add.w   r3, r3, r2
    str_at  r3, r0, (.Lg * KRON_FORM + 4 * (.Lj - 1))
    .set .Lg, .Lg + 1
  .endr
end_pass kron_ternary_forms

@ kron_pack_up, kron_pack_down: write the components of the coefficients at r2, or of their
@ reverse, to the frame's left forms. Component r is the sum of a[i] 2^i over i = r mod 12.
@ Eight coefficients fill three words. r8-r12 are 2^r, 2^(r+4), 2^(r+12), 2^(r+16) and 2^(r+8) - 1.
@ A row of kron_components has the form's number, the first carry, and the top word of the zero.
.set KRON_RUN, KRON_N / 12              @ The first five components have one coefficient more.
.set KRON_PACK_BIAS, 512

.macro pack_coefficient register, index
    .set .Lindex, (.Lj + 48) / 3 * 8 - 128 + 3 * .Lphase + \index
    .set .Loffset, .Lbias + .Lway * 24 * .Lindex
    .set .Lindex, .Lindex + .Lmoved / 3 * 8
  .if .Lindex < KRON_RUN
    ldrh.w  \register, [r2, #.Loffset]
  .else
    mov.w   \register, #0
    .if .Lindex == KRON_RUN
    cmp.w   r8, #1 << 5
    it      lo
    ldrhlo.w \register, [r2, #.Loffset]
    nop.n
    .endif
  .endif
.endm

.macro pack_load
    .set .Lphase, (.Lj + 48) % 3
    pack_coefficient r1, 0
    pack_coefficient r3, 1
  .if .Lphase < 2
    pack_coefficient r4, 2
  .endif
.endm

.macro pack_three low, high
    mul     r5, r1, \low
    add.w   r3, r3, r4, lsl #12
    umaal   r5, r7, r3, \high
.endm

.macro pack_work
  .if .Lphase == 0
    pack_three r8, r10
  .elseif .Lphase == 1
    pack_three r9, r11
  .else
    add.w   r5, r1, r3, lsl #12
    umaal   r5, r7, r5, r12
  .endif
.endm

.macro pack_store
    str_at  r5, r0, (4 * .Lj)
.endm

.macro pack_pass name, way
begin_pass \name
    .set .Lway, \way
    .set .Lbias, KRON_PACK_BIAS + (1 - \way) * 12 * KRON_RUN
    add_signed r6, r2, ((1-\way)*(KRON_N-1)-.Lbias)
    table_address lr, kron_components
    set_each 1, r8
1:  ldr.w   r0, [lr]
    ldr.w   r7, [lr, #4]
    set_each KRON_FORM, r1
    add.w   r2, sp, #KRON_AT_LEFT
    mla     r0, r0, r1, r2
    mov.w   r2, r6
    lsl.w   r9, r8, #4
    lsl.w   r10, r8, #12
    lsl.w   r11, r8, #16
    lsl.w   r12, r8, #8
    sub.w   r12, r12, #1
    sweep   pack, 0, (KRON_RUN/8*3), 26, 3, 12, r2, (\way*192)
  .rept KRON_PACKED_WORDS - KRON_RUN / 8 * 3 - 1
    one_word pack
  .endr
    pack_load
    pack_work
    ldr.w   r4, [lr, #8]
    add.w   r5, r5, r4
    pack_store
    add_signed r6, r6, (2*\way)
    add.w   lr, lr, #12
    lsl.w   r8, r8, #1
    cmp.w   r8, #1 << 12
    bne.w   1b
end_pass \name
.endm

    pack_pass kron_pack_up, 1
    pack_pass kron_pack_down, -1

@ Four components x0-x3, in rows 0-3, become the five rows x0 + x1 - x2 - x3, x0 - x2, x1 - x3,
@ x0 + x1 + x2 + x3 and x0 - x1 + x2 - x3.
.macro at_row operation, register, f
    \operation \register, r0, (4 * \f * KRON_FORM + 4 * .Lj)
.endm

.macro four_load
    at_row  ldr_at, r1, 0
    at_row  ldr_at, r2, 1
    at_row  ldr_at, r3, 2
    at_row  ldr_at, r4, 3
.endm

.macro four_work
    mvn.w   r5, r3
    umaal   r5, r7, r1, kron_one
    at_row  str_at, r5, 1
    umaal   r1, r8, r3, kron_one
    mvn.w   r3, r4
    umaal   r3, r9, r2, kron_one
    at_row  str_at, r3, 2
    umaal   r2, r10, r4, kron_one
    sbcs.w  r4, r1, r2
    at_row  str_at, r4, 4
    umaal   r1, r11, r2, kron_one
    at_row  str_at, r1, 3
    umaal   r5, r12, r3, kron_one
.endm

.macro four_store
    at_row  str_at, r5, 0
.endm

@ A row's x0-x2 become its four forms x0 + x1 + x2, x0 - x1, x1 - x2 and x0 - x2.
.macro at_form operation, register, g
    \operation \register, r0, (\g * KRON_FORM + 4 * .Lj)
.endm

.macro three_load
    at_form ldr_at, r1, 0
    at_form ldr_at, r2, 1
    at_form ldr_at, r3, 2
.endm

.macro three_work
    sbcs.w  r4, r1, r2
    at_form str_at, r4, 1
    mvn.w   r5, r3
    umaal   r5, r7, r2, kron_one
    at_form str_at, r5, 2
    umaal   r1, r8, r2, kron_one
    umaal   r1, r9, r3, kron_one
    at_form str_at, r1, 0
    umaal   r5, r10, r4, kron_one
.endm

.macro three_store
    at_form str_at, r5, 3
.endm

@ The sum of all components gains KRON_RAISE (2^n - 1), since packing can only lower it.
.macro raise_load
    ldr_at  r1, r0, (4 * .Lj)
.endm

.macro raise_work
    sbcs    r5, r1, #0
.endm

.macro raise_store
    str_at  r5, r0, (4 * .Lj)
.endm

@ Sweeps `name` over `count` columns of the left forms, `apart` bytes from one to the next.
.macro each_column name, bytes, count, apart
    add.w   lr, sp, #KRON_AT_LEFT
1:  mov.w   r0, lr
    set_each 1, kron_one, r7
    set_each 0, r8, r10
  .ifc \name, four
    set_each 1, r9
    set_each 0, r11, r12
  .else
    set_each 0, r9
  .endif
    cmp.w   kron_one, #0
    sweep   \name, 0, KRON_PACKED_WORDS, \bytes, 1, 4
    addw    lr, lr, #\apart
    addw    r1, sp, #KRON_AT_LEFT + \count * \apart
    cmp.w   lr, r1
    bne.w   1b
.endm

@ kron_packed_forms: turns the frame's 12 components into their 20 forms.
begin_pass kron_packed_forms
    each_column four, 72, 3, KRON_FORM
    each_column three, 52, 5, (4*KRON_FORM)
    addw    r0, sp, #KRON_AT_LEFT + 12 * KRON_FORM
    ldr.w   r1, [r0]
    subs    r1, r1, #KRON_RAISE
    str.w   r1, [r0]
    sweep   raise, 1, (KRON_PACKED_WORDS-1), 12, 1, 4
    add     r5, r5, #(KRON_RAISE >> KRON_LOG_Q) << ((KRON_N + KRON_LOG_Q) % 32)
    sweep_store raise
end_pass kron_packed_forms
