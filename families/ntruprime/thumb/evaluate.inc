/* SPDX-License-Identifier: MIT */
@ The steps between a polynomial's rows and its remainders mod z - c^6. See rows.h. Each
@ implementation's evaluate.S makes these kernels of them:
@
@ evaluate(row out[16], const poly *a, const weights table[8]): out[j] = c^-21 a mod (z - c^6), for
@ each coset's c. Sums of small coefficients fit 16 bits with no reduction, so evaluate_small and
@ evaluate_four give 2^16 times that.
@
@ interpolate(row rows[16], const weights table[2][8]): in place, the polynomial of 16 rows whose
@ remainders, times c^-45, they hold. The sums of mirrored remainders give the sums of mirrored
@ rows, and the differences give the differences.
@
@ All multiply by a matrix, two columns at a time. Registers hold the eight inputs of both columns
@ in pairs. Reciprocal points halve the work, as opposite ones would: with the powers of z centred
@ on 0, a row and its mirror image swap their factors.
@
@ The including file defines `load_factor word`, which is asked for the matrix's words in order.

#include "reduce.inc"

#define low r6
#define high r9
#define factor r10
#define spare r11
#define modulus r12
#define out lr

@ Turns r0-r7, rows of two columns, into pairs of rows: r8 r0 r2 r4 for the left column, and
@ r1 r3 r5 r7 for the right. That leaves r6 free.
.macro pair_rows
    transpose r8, r0, r1
    transpose r0, r2, r3
    transpose r2, r4, r5
    transpose r4, r6, r7
.endm

@ Adds a word of the matrix times a pair of each column to low and high.
.macro accumulate word, left, right, first=0
    load_factor \word
    .if \first
    smuad   low, \left, factor
    smuad   high, \right, factor
    .else
    smlad   low, \left, factor, low
    smlad   high, \right, factor, high
    .endif
.endm

@ low = row `line` of the matrix times all eight inputs.
.macro full_sum line
    accumulate 4*\line, r8, r1, first=1
    accumulate 4*\line+1, r0, r3
    accumulate 4*\line+2, r2, r5
    accumulate 4*\line+3, r4, r7
    montgomery_pair low, high, factor, modulus
.endm

@ result = two words of the matrix, from `word` on, times four inputs of each column.
.macro half_sum result, word, reduce, left0, right0, left1, right1
    accumulate \word, \left0, \right0, first=1
    accumulate \word+1, \left1, \right1
    .if \reduce
    montgomery low, factor, modulus
    montgomery high, factor, modulus
    pkhtb   \result, high, low, asr #16
    .else
    pkhbt   \result, low, high, lsl #16
    .endif
.endm

@ r0-r3 = row i + row 7 - i, and r4-r7 = row i - row 7 - i.
.macro mirror_inputs load, add, subtract, stride
    \load   r0, [spare]
    \load   r8, [spare, #7 * \stride]
    \load   r1, [spare, #\stride]
    \load   r4, [spare, #6 * \stride]
    \load   r2, [spare, #2 * \stride]
    \load   r9, [spare, #5 * \stride]
    \load   r3, [spare, #3 * \stride]
    \load   r10, [spare, #4 * \stride]
    \subtract r7, r3, r10
    \add    r3, r3, r10
    \subtract r6, r2, r9
    \add    r2, r2, r9
    \subtract r5, r1, r4
    \add    r1, r1, r4
    \subtract r4, r0, r8
    \add    r0, r0, r8
.endm

@ Does for two rows of bytes what `transpose` does for halfwords, and widens them.
.macro pair_bytes left, a, b
    pkhbt   \b, \a, \b, lsl #16
    sxtb16  \left, \b
    sxtb16  \b, \b, ror #8
.endm

@ Leaves the mirrored sums and differences of the input at `spare` as pair_rows does.
.macro pair_mirrored_inputs size
    .if \size == 2
    mirror_inputs ldr.w, sadd16, ssub16, 2*ROW
    pair_rows
    .else
    mirror_inputs ldrh.w, sadd8, ssub8, ROW
    pair_bytes r8, r0, r1
    pair_bytes r0, r2, r3
    pair_bytes r2, r4, r5
    pair_bytes r4, r6, r7
    .endif
.endm

.macro load_rows base, first, step
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   r\i, [\base, #(\first + \step * \i) * ROW_BYTES]
    .endr
.endm

@ Pairs the sums of mirrored rows at `out`, and stores their differences in the upper rows.
.macro pair_mirrored_remainders
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   r\j, [out, #\j * ROW_BYTES]
    ldr.w   high, [out, #(15 - \j) * ROW_BYTES]
    .if \j > 0
    str.w   factor, [out, #(16 - \j) * ROW_BYTES]
    .endif
    ssub16  factor, r\j, high
    sadd16  r\j, r\j, high
    .endr
    str.w   factor, [out, #8 * ROW_BYTES]
    pair_rows
.endm
