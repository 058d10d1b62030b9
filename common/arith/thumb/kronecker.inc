/* SPDX-License-Identifier: MIT */
@ Products in Z[x]/(x^n - 1) with a small operand, by Kronecker substitution on UMAAL.
@
@ Let B = 2^12. Sending x to 2w in Z[w]/(w^12 - 1, 2^n - w^7) turns the product into a cyclic
@ convolution of 12 *components* of about n bits. That is one of length 4 (five products) over one
@ of length 3 (four products), so 20 *leaves* each multiply a *form* of a by a form of t.
@ Laid n bits apart, the components make a *stream* F, in which digit m has c[12 m mod n].
@
@ A product of two ternaries can be read from F. Larger coefficients overlap, but the stream G of
@ the reversed operands overlaps them the other way, and the two fix 24 bits of each (Harvey,
@ "Faster polynomial multiplication via multipoint Kronecker substitution", 2009).
@ A symmetric product is its own reverse, so kronecker_symmetric.inc needs only one stream for that.
@
@ No leaf handles a sign: multiples of 2^n - w^7, which is zero, keep every form positive.
@ gen_table/ntru/kronecker.py writes the KRON_ constants and the tables, which the user of this
@ file includes first, and checks every range for all inputs.
@
@ Every function that the macros at the end define follows the AAPCS:
@ In:     word-aligned arrays of `room` entries, zero from n on. Coefficients are halfwords below q.
@         Digits are bytes: 0, 1, and 2 or 255 for -1.
@ Out:    r, reduced, and zero from n on. It may overlap the digits, but not the coefficients a.
@ Uses:   r0-r3, r12, s0-s15, flags. Saves r4-r11 and s16-s31. The caller wipes the stack.
@ Timing: no branch or address depends on the data. Every loop fits in 992 bytes.

#include "loop.inc"
#include "fpu.inc"

.set KRON_ROWS, 6 * KRON_WIDE_STRIPS + KRON_NARROW_ROWS * KRON_NARROW_STRIPS
.set KRON_SPARE_BITS, 32 * KRON_WORDS - KRON_N

@ These are sizes in bytes.
.set KRON_FORM, 4 * KRON_ROWS
.set KRON_PRODUCT, 4 * (KRON_ROWS + KRON_WORDS)
.set KRON_PART, 4 * (KRON_WORDS + 1)
.set KRON_STREAM, 4 * (KRON_G_PLACES * KRON_WORDS + 4)

@ These are offsets in the frame. Products, and later a stream, are pushed below it.
.set KRON_AT_R, 0
.set KRON_AT_A, 4
.set KRON_AT_START, 8
.set KRON_AT_CALL, 12                   @ r0, r1 and lr of kron_convolve
.set KRON_AT_PLANES, 24
.set KRON_AT_REVERSED, KRON_AT_PLANES + 8 * KRON_WORDS
.set KRON_AT_LEFT, KRON_AT_PLANES + 4 * KRON_FORM
.set KRON_AT_REAL_ROWS, KRON_AT_LEFT + 12 * KRON_FORM
.set KRON_AT_RIGHT, KRON_AT_LEFT + 20 * KRON_FORM
.set KRON_FRAME, KRON_AT_RIGHT + 4 * KRON_FORM
.if KRON_FRAME < KRON_AT_REAL_ROWS + 12 * KRON_PART
.set KRON_FRAME, KRON_AT_REAL_ROWS + 12 * KRON_PART
.endif

@ Ten products are the most at once, and outweigh a stream.
.set KRON_STACK, 4 * (9 + 16) + KRON_FRAME + 10 * KRON_PRODUCT

#include "kronecker_pass.inc"
#include "kronecker_forms.inc"
#include "kronecker_leaf.inc"
#include "kronecker_join.inc"
#include "kronecker_digits.inc"
#include "kronecker_symmetric.inc"
#include "kronecker_short.inc"

@ Pushes the four products of row f, for a frame that is `frame` bytes above sp. The right forms
@ come from planes.
.macro ternary_leaves f, frame
    add_offset r0, sp, (\frame+KRON_AT_RIGHT)
    ldr     r2, [sp, #\frame + KRON_AT_CALL]
    table_address r3, (kron_right_forms+KRON_FORM_ROW*\f)
    bl      kron_ternary_forms
    add_offset r0, sp, (\frame+KRON_AT_LEFT+4*KRON_FORM*\f)
    add_offset r1, sp, (\frame+KRON_AT_RIGHT)
    bl      kron_leaves
.endm

@ Folds and pops the last `rows` rows, which gives six parts from part `first` on.
.macro fold_rows pass, rows, first
  .irp k, 0, 1, 2
    ldr     r0, [sp, #3 * \rows * KRON_PRODUCT + KRON_AT_CALL + 4]
    addw    r0, r0, #(\first + 2 * \k) * KRON_PART
    addw    r2, sp, #(3 - \k) * KRON_PRODUCT - 4
    addw    r3, sp, #(3 - (\k + 2) % 3) * KRON_PRODUCT - 4 - 4 * KRON_WORDS
    bl      \pass
  .endr
    addw    sp, sp, #3 * \rows * KRON_PRODUCT
.endm

@ Pushes the convolution of length 3 of each of `rows` rows from row `first` on, with the macro
@ `leaves` for their products.
.macro convolve_rows leaves, first, rows
    .set .Lrow, 0
  .rept \rows
    \leaves (\first+.Lrow), (3*KRON_PRODUCT*.Lrow)
    bl      kron_join_three
    .set .Lrow, .Lrow + 1
  .endr
.endm

.macro keep_call
    strd    r0, r1, [sp, #KRON_AT_CALL]
    str     lr, [sp, #KRON_AT_CALL + 8]
.endm

@ Defines a function that multiplies the frame's left forms by the right ones, and writes 12 parts
@ to r1. The parts may overwrite the left forms. sp is the frame, and r0 has any planes.
@ A second way in, NAME_real, writes only the last six parts, from the last two rows.
.macro convolution name, leaves
local_function \name
    keep_call
    convolve_rows \leaves, 0, 3
    fold_rows kron_fold_complex, 3, 0
    b       1f
    .type \name\()_real, %function
\name\()_real:
    keep_call
1:  convolve_rows \leaves, 3, 2
    fold_rows kron_fold_real, 2, 6
    ldr     lr, [sp, #KRON_AT_CALL + 8]
    bx      lr
end_function \name\()_real
end_function \name
.endm

    convolution kron_convolve, ternary_leaves
    convolution kron_convolve_short, short_leaves

@ Opens the frame, and zeroes the rows of the left forms from `words` on. It keeps r1 to r3.
.macro begin_product name, words
function \name
    push    {r4-r11, lr}
    vpush   {s16-s31}
    sub     sp, sp, #KRON_FRAME & ~255
    sub     sp, sp, #KRON_FRAME & 255
    strd    r0, r1, [sp, #KRON_AT_R]
    movs    r0, #0
    add     r4, sp, #KRON_AT_LEFT
    .set .Lword, 0
  .rept 20 * KRON_ROWS
    .if .Lword % KRON_ROWS >= \words
    str     r0, [r4, #4 * .Lword]
    .endif
    .set .Lword, .Lword + 1
  .endr
.endm

@ Zeroes the padding of r, whose entries have `size` bytes, and pops the stream and the frame.
.macro end_product name, size, room
    ldr     r0, [sp, #KRON_STREAM + KRON_AT_R]
    addw    r0, r0, #\size * KRON_N
    movs    r1, #0
    .set .Lbyte, 0
  .rept \size * (\room - KRON_N)
    .if (\size * KRON_N + .Lbyte) % 4 == 0
    str     r1, [r0, #.Lbyte]
    .elseif .Lbyte < 4 - \size
    strb    r1, [r0, #.Lbyte]
    .endif
    .set .Lbyte, .Lbyte + 1
  .endr
    add     sp, sp, #(KRON_STREAM + KRON_FRAME) & ~255
    add     sp, sp, #(KRON_STREAM + KRON_FRAME) & 255
    vpop    {s16-s31}
    pop     {r4-r11, pc}
end_function \name, stack=KRON_STACK
.endm

@ Convolves the left forms with the right ones, or their planes at `planes`, and pushes the stream.
.macro push_stream planes, table, places, convolve=kron_convolve, weight=2
  .if \weight
    .set .Lparts, KRON_AT_LEFT
  .else                                 @ Six parts count for nothing, but kron_lay reads them.
    .set .Lparts, KRON_AT_REAL_ROWS
  .endif
    add     r0, sp, #\planes
    add     r1, sp, #.Lparts
    bl      \convolve
    add     r1, sp, #.Lparts
    subw    sp, sp, #KRON_STREAM
    mov     r0, sp
    lay_stream \table, \places, \weight
.endm

@ Defines name(r, a, t): r = a t mod q, for coefficients a and digits t.
.macro kronecker_by_ternary name, room
    begin_product \name, KRON_PACKED_WORDS
    bl      kron_start
    str     r0, [sp, #KRON_AT_START]
    add     r0, sp, #KRON_AT_PLANES
    bl      kron_planes
    add     r0, sp, #KRON_AT_REVERSED
    bl      kron_reverse_planes

    @ The parts of F wait in r.
    ldr     r2, [sp, #KRON_AT_A]
    bl      kron_pack_up
    bl      kron_packed_forms
    add     r0, sp, #KRON_AT_PLANES
    ldr     r1, [sp, #KRON_AT_R]
    bl      kron_convolve

    ldr     r2, [sp, #KRON_AT_A]
    bl      kron_pack_down
    bl      kron_packed_forms
    push_stream KRON_AT_REVERSED, kron_g_places, KRON_G_PLACES

    addw    r0, sp, #KRON_STREAM + KRON_AT_LEFT
    ldr     r1, [sp, #KRON_STREAM + KRON_AT_R]
    lay_stream kron_f_places, KRON_F_PLACES
    addw    r0, sp, #KRON_STREAM + KRON_AT_LEFT + KRON_F_START
    addw    r1, sp, #KRON_G_END
    ldr     r2, [sp, #KRON_STREAM + KRON_AT_R]
    ldr     r9, [sp, #KRON_STREAM + KRON_AT_START]
    bl      kron_decode
    end_product \name, 2, \room
.endm

@ Makes the listed rows of the left forms, from the frame's second pair of planes.
.macro ternary_left_rows rows:vararg
  .irp f, \rows
    add_offset r0, sp, (KRON_AT_LEFT+4*KRON_FORM*\f)
    add     r2, sp, #KRON_AT_REVERSED
    table_address r3, (kron_left_forms+KRON_FORM_ROW*\f)
    bl      kron_ternary_forms
  .endr
.endm

@ Defines name(r, s, t, symmetric): r = s t, for digits s and t. r has digits mod 3 if `size` is 1,
@ and coefficients mod q if it is 2. Unless `symmetric` is 0, the product must be symmetric.
.macro kronecker_of_ternaries name, size, room
    begin_product \name, KRON_WORDS
    str     r3, [sp, #KRON_AT_START]
    add     r0, sp, #KRON_AT_PLANES
    bl      kron_planes
    add     r0, sp, #KRON_AT_REVERSED
    ldr     r2, [sp, #KRON_AT_A]
    bl      kron_planes
    ternary_left_rows 3, 4
    ldr     r3, [sp, #KRON_AT_START]
    cmp     r3, #0
    beq.w   .Lwhole\@

    strd    r3, r3, [sp, #KRON_AT_PLANES - 8]   @ The next pass reads these, to no effect.
    bl      kron_ternary_start
    str     r0, [sp, #KRON_AT_START]
    push_stream KRON_AT_PLANES, kron_six_places, KRON_SIX_PLACES, kron_convolve_real, 0
    read_symmetric_stream \size, 6, KRON_SIX_START
    b.w     .Lread\@

.Lwhole\@:
    ternary_left_rows 0, 1, 2
    push_stream KRON_AT_PLANES, kron_f_places, KRON_F_PLACES
    add     r0, sp, #KRON_F_START
    ldr     r2, [sp, #KRON_STREAM + KRON_AT_R]
    read_stream \size
.Lread\@:
    end_product \name, \size, \room
.endm

@ Defines name(r, a): r = a r mod q, up to a multiple of 1 + x + ... + x^(n-1), for symmetric a and
@ r. The coefficients of r are below q / 64, and n times the largest of r and of a is below 2^25
@ less 2^17. No coefficient of the product is then further than a quarter of that from their mean.
.macro kronecker_by_short name, room
    begin_product \name, KRON_PACKED_WORDS
    ldr     r0, [sp, #KRON_AT_R]
    bl      kron_short_start
    str     r0, [sp, #KRON_AT_START]
    short_forms
    ldr     r2, [sp, #KRON_AT_A]
    bl      kron_pack_up
    bl      kron_packed_forms
    push_stream KRON_AT_PLANES, kron_twelve_places, KRON_TWELVE_PLACES, kron_convolve_short
    read_symmetric_stream 2, 12, KRON_TWELVE_START
    end_product \name, 2, \room
.endm
