/* SPDX-License-Identifier: MIT */
@ The first and the last pass of a half, which also change the coefficients' width.
@
@ With z = x^(NTT_HALF / radix), they work in z^radix - 1 or, if `negacyclic`, in z^radix + 1.
@ Radix 8 is three layers. Radix 6 is Good and Thomas's 2 x 3, with no twiddle between its layers:
@ at a root with z^3 = s or -s, the value is A + B u + C u^2 in the cube root of unity u = z^4,
@ where
@
@     A = x0 + z^3 x3        B = x4 + x1 / z^3        C = (x2 + z^3 x5) / z^6.
@
@ In:     r0 = where to store, r2 = where to load, r1 = the twiddles, r12 = P.
@ Out:    r1 past the twiddles.
@ Uses:   r1 as the source; s0-s15 for twiddles, s28 for the table, s29 for the end, s31 to return.

@ Begins a pass that has so many twiddles, and whose source has rows of so many bytes.
.macro begin_edge name, twiddles, row_bytes
    local_function \name
    vmov    s31, lr
    with_fpu_register (2*\twiddles-1), load_fpu_up_to, r1
    vmov    s28, r1
    mov.w   r1, r2
    add_offset r2, r2, \row_bytes
    vmov    s29, r2
.endm

@ Loops to label 1 until r1 has crossed a row, and returns.
.macro end_edge name
    vmov    lr, s29
    cmp.w   r1, lr
    bne.w   1b
    vmov    r1, s28
    vmov    lr, s31
    bx      lr
    end_function \name
.endm

@ In the cyclic half, the first node of each layer has the twiddle 1.
.macro untwiddled_butterfly a, b, w, quotient
    plain_butterfly \a, \b
.endm

.macro small_butterfly a, b, w, quotient
    forward_butterfly \a, \b, \w, \quotient, small=1
.endm

@ A node of the first pass. A `ternary` operand is small until it has been multiplied once.
.macro first_node negacyclic, ternary, k, pairs:vararg
    .if !\negacyclic && (\k & (\k - 1)) == 0
    each_pair untwiddled_butterfly, \pairs
    .elseif \ternary && (\k == 1 || (!\negacyclic && (\k == 3 || \k == 5)))
    with_fpu_register (2*\k-2), vmov, r2
    each_pair small_butterfly, \pairs   @ no multiplication has come before this one
    .else
    forward_node \k, \pairs
    .endif
.endm

.macro last_node negacyclic, k, pairs:vararg
    .if !\negacyclic && (\k & (\k - 1)) == 0
    each_pair untwiddled_butterfly, \pairs
    .else
    inverse_node \k, \pairs
    .endif
.endm

@ Defines a first pass of radix 8, which reads coefficients of so many bytes with `load`. Its
@ twiddles are those of the seven nodes.
.macro first_8 name, negacyclic, ternary, load, bytes
    begin_edge \name, 7, (\bytes*NTT_HALF/8)
1:  column  \load, r1, (\bytes*NTT_HALF/8), \bytes, r4, r5, r6, r7, r8, r9, r10, r11
    forward_tree "first_node \negacyclic, \ternary,"
    column  str, r0, (8*NTT_HALF/8), 8, r4, r5, r6, r7, r8, r9, r10, r11
    end_edge \name
.endm

@ Defines a first pass of radix 6. Its twiddles are s and the cube root of unity.
.macro first_6 name, negacyclic, ternary, load, bytes
    begin_edge \name, 2, (\bytes*NTT_HALF/6)
    vmov    r2, r3, s0, s1
    vmov    r10, r11, s2, s3
1:  column  \load, r1, (\bytes*NTT_HALF/6), \bytes, r4, r5, r6, r7, r8, r9
    .if \negacyclic
    forward_butterfly r4, r7, r2, r3, small=\ternary
    forward_butterfly r8, r5, r2, r3, small=\ternary
    forward_butterfly r6, r9, r2, r3, small=\ternary
    triple_butterfly r4, r5, r6, r10, r11, plus=sub, minus=add
    triple_butterfly r7, r8, r9, r10, r11, plus=sub, minus=add
    column  str, r0, (8*NTT_HALF/6), 8, r4, r6, r5, r7, r9, r8
    .else
    each_pair untwiddled_butterfly, r4, r7, r8, r5, r6, r9
    triple_butterfly r4, r8, r6, r10, r11, small=\ternary
    triple_butterfly r7, r5, r9, r10, r11, small=\ternary
    column  str, r0, (8*NTT_HALF/6), 8, r4, r6, r8, r7, r9, r5
    .endif
    end_edge \name
.endm

@ One Barrett product undoes the transform's factors, and leaves the integer coefficient itself.
.macro finish registers:vararg
    .irp x, \registers
    barrett \x, \x, r2, r3
    .endr
.endm

@ Defines a last pass of radix 8. Its twiddles are the inverses of the seven nodes', of which the
@ root's is multiplied by the scale, and then the scale itself.
.macro last_8 name, negacyclic
    begin_edge \name, 8, (4*NTT_HALF/8)
1:  column  ldr, r1, (4*NTT_HALF/8), 4, r4, r5, r6, r7, r8, r9, r10, r11
    inverse_tree "last_node \negacyclic,"
    each_pair untwiddled_butterfly, r4, r8, r5, r9, r6, r10, r7, r11
    fetch_twiddle 7
    finish  r4, r5, r6, r7
    .if \negacyclic
    fetch_twiddle 0
    .endif
    finish  r8, r9, r10, r11
    column  strh, r0, (2*NTT_HALF/8), 2, r4, r5, r6, r7, r8, r9, r10, r11
    end_edge \name
.endm

@ Defines a last pass of radix 6. Its twiddles are the scale over s, the cube root of unity, and
@ the scale.
.macro last_6 name, negacyclic
    begin_edge \name, 3, (4*NTT_HALF/6)
    fetch_twiddle 0
    vmov    r10, r11, s2, s3
1:  column  ldr, r1, (4*NTT_HALF/6), 4, r4, r5, r6, r7, r8, r9
    triple_butterfly r4, r5, r6, r10, r11
    triple_butterfly r7, r8, r9, r10, r11
    .if \negacyclic
    each_pair untwiddled_butterfly, r4, r7, r8, r5, r9, r6
    fetch_twiddle 0
    finish  r7, r5, r6
    fetch_twiddle 2
    finish  r4, r8
    smmulr  lr, r9, r3                  @ finish r9, and negate it
    mul     lr, lr, r12
    mls     r9, r9, r2, lr
    column  strh, r0, (2*NTT_HALF/6), 2, r4, r5, r9, r7, r8, r6
    .else
    each_pair untwiddled_butterfly, r4, r7, r5, r8, r6, r9
    finish  r4, r5, r6, r7, r8, r9
    column  strh, r0, (2*NTT_HALF/6), 2, r4, r8, r6, r7, r5, r9
    .endif
    end_edge \name
.endm
