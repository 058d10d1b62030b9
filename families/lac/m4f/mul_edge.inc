/* SPDX-License-Identifier: MIT */
@ The passes at both ends of mul_small. They see a polynomial as eight rows, x0 to x7.
@
@ A first pass makes three layers, but only the half that lies in x^(n/2) - c. With z^2 = c, the
@ first two layers give
@
@     (x0 + c x4) +- (z x2 + z c x6)        (x1 + c x5) +- (z x3 + z c x7).
@
@ The eighth roots of unity fit 16 bits, so these need no reduction. The results are interleaved,
@ a in the even words and s in the odd ones, as the middle passes expect.
@
@ Twiddles of a first pass: s0 = the halves (1, c), s1 = (z, z c), s2-s5 = two for the third layer.
@ Every pass returns through s31.

.set ROW, LAC_N / 8
.set LIST_BYTES, 2 * ROW                @ for the columns of one parity

.macro begin_pass name
    local_function \name
    vmov    s31, lr
.endm

.macro end_pass name
    vmov    lr, s31
    bx      lr
    end_function \name
.endm

@ Turns a word of the plane `nonzero` and one of `minus` into signed two-bit fields. The first
@ register gets those of the even columns, and the second those of the odd ones.
.macro to_fields nonzero_even, minus_odd
    and     r3, \minus_odd, #0x55555555
    and     lr, \nonzero_even, #0xaaaaaaaa
    and     \nonzero_even, \nonzero_even, #0x55555555
    and     \minus_odd, \minus_odd, #0xaaaaaaaa
    orr     \nonzero_even, \nonzero_even, r3, lsl #1
    orr     \minus_odd, \minus_odd, lr, lsr #1
.endm

@ Turns the planes at r2 into two lists at r0, for the odd and the even columns. Both descend, eight
@ columns to four words, of which word k has row k in its low half and row k + 4 in its high half.
@ The lists use only even words, so that the first pass of s can write between them.
.macro list_fields name
    begin_pass \name
    add.w   r1, r2, #ROW / 8
1:  sub.w   r1, r1, #4
    add.w   r12, r0, #32
2:  ldr.w   r5, [r1, #LAC_N / 8]
    ldr.w   r6, [r1, #LAC_N / 16]
    ldr.w   r7, [r1, #LAC_N / 16 + LAC_N / 8]
    ldr     r4, [r1], #ROW / 8
    to_fields r4, r5
    to_fields r6, r7
    pkhtb   r8, r7, r5, asr #16
    pkhbt   r9, r5, r7, lsl #16
    pkhtb   r10, r6, r4, asr #16
    pkhbt   r11, r4, r6, lsl #16
    str.w   r11, [r0, #LIST_BYTES + 32]
    str.w   r10, [r0, #LIST_BYTES]
    str.w   r9, [r0, #32]
    str     r8, [r0], #8
    cmp.w   r0, r12
    bne.w   2b
    sub.w   r1, r1, #LAC_N / 16
    add.w   r0, r0, #32
    cmp.w   r1, r2
    bne.w   1b
    end_pass \name
.endm

@ Does the first two layers on four coefficients of s.
@ The top field of each half is 2^14 times a coefficient, and one dual product weighs both.
.macro two_small_layers plus, minus, first, second, shift
    and     \plus, r12, \first, lsl #\shift
    and     \minus, r12, \second, lsl #\shift
    smuad   \plus, \plus, r2
    smuad   \minus, \minus, r3
    asr.w   \plus, \plus, #14
    sub.w   \minus, \plus, \minus, asr #14
    rsb     \plus, \minus, \plus, lsl #1
.endm

@ Defines the first pass of s, which takes one list, at r1, to every other column from r0 down.
@ The values are so small that not even the third layer is reduced.
.macro first_small name
    begin_pass \name
    add.w   r2, r1, #LIST_BYTES
    vmov    s29, r2
    vmov    r2, r3, s0, s1
    mov.w   r12, #0xc000c000
1:  column  ldr, r1, 8, 32, r8, r9, r10, r11
    vmov    s30, r1
    vmov    r1, s2
    vmov    lr, s4
    .irp shift, 0, 2, 4, 6, 8, 10, 12, 14
    two_small_layers r4, r6, r8, r10, \shift
    two_small_layers r5, r7, r9, r11, \shift
    forward_butterfly r4, r5, r1, small=1
    forward_butterfly r6, r7, lr, small=1
    column  str, r0, (8*ROW), -16, r4, r5, r6, r7
    .endr
    vmov    r1, s30
    vmov    lr, s29
    cmp.w   r1, lr
    bne.w   1b
    end_pass \name
.endm

.macro two_byte_layers x0, x2, x4, x6
    smlabt  \x0, \x4, r2, \x0
    smulbb  \x2, \x2, r3
    smlabt  \x2, \x6, r3, \x2
    plain_butterfly \x0, \x2
.endm

@ Defines the first pass of a, which takes the bytes at r1 to words at r0, with P in r12.
.macro first_bytes name
    begin_pass \name
    add.w   r2, r1, #ROW
    vmov    s29, r2
    vmov    r2, r3, s0, s1
1:  .rept 2
    column  ldrb, r1, ROW, 1, r4, r5, r6, r7, r8, r9, r10, r11
    two_byte_layers r4, r6, r8, r10
    two_byte_layers r5, r7, r9, r11
    vmov    r8, r9, s2, s3
    vmov    r10, r11, s4, s5
    forward_butterfly r4, r5, r8, r9
    forward_butterfly r6, r7, r10, r11
    column  str, r0, (8*ROW), 8, r4, r5, r6, r7
    .endr
    vmov    lr, s29
    cmp.w   r1, lr
    bne.w   1b
    end_pass \name
.endm

@ x = x mod 251, found as the fraction of x / 251, times 251. Adding r12 outweighs the error of
@ r2 = 2^32 / 251.
.macro to_byte x
    mla     \x, \x, r2, r12
    umull   lr, \x, \x, r3
.endm

@ Takes the words at r1 to bytes at r0, with P in r12. It undoes three layers as a cyclic transform,
@ which has few twiddles, and a twist. The twist shares its product with the scaling, and that
@ leaves the integer coefficient itself.
@
@ Twiddles: three powers of the inverse eighth root, the eight twists, and then 2^32 / 251 and 251.
.macro last_bytes name
    begin_pass \name
    add.w   r2, r1, #4 * ROW
    vmov    s29, r2
1:  column  ldr, r1, (4*ROW), 4, r4, r5, r6, r7, r8, r9, r10, r11
    each_pair untwiddled_butterfly, r4, r5, r6, r7, r8, r9, r10, r11, r4, r6, r8, r10, r4, r8
    forward_node 2, r5, r7, r9, r11, r6, r10
    forward_node 1, r5, r9
    forward_node 3, r7, r11
    .set .Lplace, 3
    .irp x, r4, r5, r6, r7, r8, r9, r10, r11
    fetch_twiddle .Lplace
    finish  \x
    .set .Lplace, .Lplace + 1
    .endr
    fetch_twiddle .Lplace
    .irp x, r4, r5, r6, r7, r8, r9, r10, r11
    to_byte \x
    .endr
    column  strb, r0, ROW, 1, r4, r5, r6, r7, r8, r9, r10, r11
    vmov    lr, s29
    cmp.w   r1, lr
    bne.w   1b
    end_pass \name
.endm
