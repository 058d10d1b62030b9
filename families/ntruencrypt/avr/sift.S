/* SPDX-License-Identifier: MIT */
; ntru_m4_ees_sift of kernels.h: rejection sampling of distinct places.
;
; In:     r25:r24 = the sieve, r23:r22 = draws, r20 = len. Any alignment; the ranges of kernels.h.
; Uses:   r0, r18-r27, Z, flags. 4 bytes of stack.
; Timing: no branch depends on the draws, but ADDRESSES do.

#include "common/base/avr.inc"

; Y is the sieve, whose fields lie at these offsets, and X walks the draws.
#define COUNT 0
#define LIST 2
#define MARKS 4
#define N 6
#define TOP 8
#define LIMIT 10
#define ENDS 12

#define PLACE_L r18
#define PLACE_H r19
#define LEN r20
#define IS_TAKEN r21
#define COUNT_L r22
#define COUNT_H r23

; Sets the carry if high:low is below a field. Uses r0.
.macro compare low, high, field
    ldd     r0, Y + \field
    cp      \low, r0
    ldd     r0, Y + \field + 1
    cpc     \high, r0
.endm

; Loads a 16-bit field of the sieve into Z.
.macro load_z field
    ldd     ZL, Y + \field
    ldd     ZH, Y + \field + 1
.endm

function ntru_m4_ees_sift
    save    28, 29
    movw    YL, r24
    movw    XL, r22
    ldd     COUNT_L, Y + COUNT
    ldd     COUNT_H, Y + COUNT + 1
.Ldraw:
    ld      PLACE_L, X+
    ld      PLACE_H, X+
    compare PLACE_L, PLACE_H, LIMIT
    sbc     IS_TAKEN, IS_TAKEN
    compare COUNT_L, COUNT_H, ENDS + 4
    sbc     r0, r0
    and     IS_TAKEN, r0

    load_z  TOP
.Lreduce:
    sub     PLACE_L, ZL
    sbc     PLACE_H, ZH
    sbc     r24, r24
    mov     r25, r24
    and     r24, ZL
    and     r25, ZH
    add     PLACE_L, r24
    adc     PLACE_H, r25
    lsr     ZH
    ror     ZL
    compare ZL, ZH, N
    brsh    .Lreduce

    ldi     r24, 3                  ; the polynomial's number
    compare COUNT_L, COUNT_H, ENDS
    sbc     r24, ZERO
    compare COUNT_L, COUNT_H, ENDS + 2
    sbc     r24, ZERO

    load_z  MARKS
    add     ZL, PLACE_L
    adc     ZH, PLACE_H
    ld      r25, Z
    cp      r25, r24
    sbc     r0, r0
    and     IS_TAKEN, r0
    eor     r24, r25
    and     r24, IS_TAKEN
    eor     r25, r24
    st      Z, r25

    load_z  LIST
    .rept 2
    add     ZL, COUNT_L
    adc     ZH, COUNT_H
    .endr
    st      Z+, PLACE_L
    st      Z, PLACE_H
    sub     COUNT_L, IS_TAKEN
    sbc     COUNT_H, IS_TAKEN
    dec     LEN
    breq    .Ldone
    rjmp    .Ldraw
.Ldone:
    std     Y + COUNT, COUNT_L
    std     Y + COUNT + 1, COUNT_H
    restore 28, 29
    ret
end_function ntru_m4_ees_sift
