/* SPDX-License-Identifier: MIT */
; The kernels of kernels.h that work on trits.
;
; In:     the arguments of kernels.h, in its ranges, at any alignment.
; Thirds: for a byte x, x / 3 is (171 * x) >> 9; and for x below 128 it is (86 * x) >> 8.
; Uses:   r0, r18-r27, Z, flags. Only lift uses the stack, for Y.
; Timing: no branch or address depends on the data.

#include "common/base/avr.inc"

; x = x mod 3, and r1 = x / 3. The register `factor` must hold 171.
.macro divide_by_3 x, factor
    mul     \x, \factor
    lsr     r1
    .rept 3
    sub     \x, r1
    .endr
.endm

; Counts r21:r20 down, and loops to the label until it reaches 0.
.macro repeat_n label
    subi    r20, 1
    sbci    r21, 0
    brne    \label
.endm

; In the loop of lift, X = trits, Y = e, Z = product.
function ntru_m4_ees_lift
    save    28, 29
    movw    XL, r24
    movw    YL, r22
    movw    ZL, r20
    movw    r20, r18
1:  ld      r22, Y
    ldd     r23, Y + 1
    ld      r0, Z+
    ld      r1, Z+
    movw    r24, r22
    .rept 3
    add     r24, r0
    adc     r25, r1
    .endr
    ; The lifted value is low + 256 * (high ^ 4) - 1024, where high has 3 bits. Mod 3, 256 is 1
    ; and -1024 is 2.
    subi    r25, -4
    andi    r25, 7
    subi    r25, -2
    clr     r18
    add     r24, r25
    adc     r24, r18
    ldi     r19, 171
    divide_by_3 r24, r19
    st      X+, r24
    lsr     r24                     ; the carry is set for a 1, and r24 for a -1
    sbc     r22, r18
    sbc     r23, r18
    add     r22, r24
    adc     r23, r18
    st      Y+, r22
    st      Y+, r23
    repeat_n 1b
    clr     ZERO
    restore 28, 29
    ret
end_function ntru_m4_ees_lift

; In the loop of add_trits, Z = poly, X = trits.
function ntru_m4_ees_add_trits
    movw    ZL, r24
    movw    XL, r22
1:  ld      r24, Z
    ldd     r25, Z + 1
    ld      r0, X+
    lsr     r0
    adc     r24, ZERO
    adc     r25, ZERO
    sub     r24, r0
    sbc     r25, ZERO
    st      Z+, r24
    st      Z+, r25
    repeat_n 1b
    ret
end_function ntru_m4_ees_add_trits

; In the loop of mask_trits, Z = trits, X = mask. Subtracting m is adding 3 - m, which is m ^ 3.
function ntru_m4_ees_mask_trits
    movw    ZL, r24
    movw    XL, r22
    neg     r18
    andi    r18, 3
1:  ld      r24, X+
    eor     r24, r18
    ld      r0, Z
    add     r24, r0                 ; at most 5
    cpi     r24, 3                  ; from 3 on, add 1 and drop the 4
    sbci    r24, -1
    andi    r24, 3
    st      Z+, r24
    repeat_n 1b
    ret
end_function ntru_m4_ees_mask_trits

; In the loop of count_trits, Z = counts, X = trits.
; r23:r22 counts the ones, and r25:r24 the twos.
function ntru_m4_ees_count_trits
    movw    ZL, r24
    movw    XL, r22
    clr     r22
    clr     r23
    movw    r24, r22
1:  ld      r0, X+
    lsr     r0
    adc     r22, ZERO
    adc     r23, ZERO
    add     r24, r0
    adc     r25, ZERO
    repeat_n 1b
    .irp register, r22, r23, r24, r25
    st      Z+, \register
    .endr
    ret
end_function ntru_m4_ees_count_trits

; In the loop of base_3, X = trits, Z = bytes.
function ntru_m4_ees_base_3
    movw    XL, r24
    movw    ZL, r22
    ldi     r19, 171
1:  ld      r24, Z+
    .rept 4
    divide_by_3 r24, r19
    st      X+, r24
    mov     r24, r1
    .endr
    st      X+, r24
    dec     r20
    brne    1b
    clr     ZERO
    ret
end_function ntru_m4_ees_base_3

; r22:r23:r24 holds a group's three bytes, and r21 counts its pairs.
#define GROUP r22, r23, r24

; Shifts some registers left by three bits. The lowest comes first.
.macro shift_by_3 first, rest:vararg
    .rept 3
    lsl     \first
    .irp register, \rest
    rol     \register
    .endr
    .endr
.endm

; In the loop of to_trits, X = trits, Z = bytes.
function ntru_m4_ees_to_trits
    movw    XL, r24
    movw    ZL, r22
    ldi     r19, 86
1:  .irp register, GROUP
    ld      \register, Z+
    .endr
    ldi     r21, 8
2:  clr     r25
    shift_by_3 r24, r23, r22, r25
    mul     r25, r19
    .rept 3
    sub     r25, r1
    .endr
    st      X+, r1
    st      X+, r25
    dec     r21
    brne    2b
    dec     r20
    brne    1b
    clr     ZERO
    ret
end_function ntru_m4_ees_to_trits

; In the loop of from_trits, X = bytes, Z = trits; r18 gathers the bits of every pair.
function ntru_m4_ees_from_trits
    movw    XL, r24
    movw    ZL, r22
    clr     r18
1:  ldi     r21, 8
2:  ld      r0, Z+
    ld      r25, Z+
    .rept 3
    add     r25, r0
    .endr
    or      r18, r25
    cpi     r25, 8                  ; 8 becomes 7
    adc     r25, ZERO
    dec     r25
    shift_by_3 r24, r23, r22
    or      r24, r25
    dec     r21
    brne    2b
    .irp register, GROUP
    st      X+, \register
    .endr
    dec     r20
    brne    1b
    andi    r18, 8
    mov     r24, r18
    ret
end_function ntru_m4_ees_from_trits
