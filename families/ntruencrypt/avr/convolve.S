/* SPDX-License-Identifier: MIT */
; ntru_m4_ees_convolve of kernels.h: result[k] = sum of dense[(k - plus) mod n] over the places of
; the ones, less the same over the places of the minus ones. The hybrid method of Cheng, Großschädl,
; Rønne and Ryan, "AVRNTRU" (DATE 2021): a pass keeps the sums of eight coefficients in registers,
; and `dense` is extended by seven, so that an index wraps around once for eight additions.
;
; In:     r25:r24 = result, r23:r22 = dense, r21:r20 = indices, r18 = weight, r17:r16 = n,
;         r14 = adds. Any alignment.
; Range:  any coefficients; the sums are mod 2^16.
; Frame:  2 * (n - index) for each index, a one's and a minus one's in turn. It never changes: each
;         pass subtracts 2 * (n - k), and adds 2n back if that borrows.
; Uses:   every register. 20 + 4 * weight bytes of stack.
; Timing: no branch depends on the data, but ADDRESSES do on the indices. An index takes 63.5
;         cycles a pass, of which 48 load and add.

#include "common/base/avr.inc"

#define BLOCK 8
#define MOST_WEIGHT 15 /* of any set */

; r2-r17 hold the sums. X walks the frame, Y the result, and Z the dense operand.
#define SUMS 2
#define FRAME_BYTES r18
#define FRAME_END r19               /* its low byte */
#define LENGTH_L r20                /* 2n */
#define LENGTH_H r21
#define DENSE_L r22
#define DENSE_H r23
#define LEFT_L r24                  /* 2 * (n - k) */
#define LEFT_H r25

; Pushes 2 * (n - index), for the next index at the pointer.
.macro push_index pointer
    ld      r0, \pointer
    ld      r1, \pointer
    lsl     r0
    rol     r1
    movw    r2, LENGTH_L
    sub     r2, r0
    sbc     r3, r1
    push    r3
    push    r2
.endm

; Z = the address of dense[(k - index) mod n], for the next index.
.macro locate
    ld      ZL, X+
    ld      ZH, X+
    sub     ZL, LEFT_L
    sbc     ZH, LEFT_H
    sbc     r0, r0
    mov     r1, r0
    and     r0, LENGTH_L
    and     r1, LENGTH_H
    add     ZL, r0
    adc     ZH, r1
    add     ZL, DENSE_L
    adc     ZH, DENSE_H
.endm

; Applies a macro to the two registers of each sum.
.macro each_sum action
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    \action (SUMS + 2 * \i), (SUMS + 2 * \i + 1)
    .endr
.endm

.macro load_sum low, high
    ld      \low, Z+
    ld      \high, Z+
.endm

.macro store_sum low, high
    st      Y+, \low
    st      Y+, \high
.endm

.macro add_term low, high
    ld      r0, Z+
    add     \low, r0
    ld      r0, Z+
    adc     \high, r0
.endm

.macro subtract_term low, high
    ld      r0, Z+
    sub     \low, r0
    ld      r0, Z+
    sbc     \high, r0
.endm

function ntru_m4_ees_convolve
    save    2, 17
    save    28, 29
    bst     r14, 0
    movw    YL, r24
    movw    r4, r20
    movw    LENGTH_L, r16
    lsl     LENGTH_L
    rol     LENGTH_H

    movw    XL, DENSE_L
    movw    ZL, DENSE_L
    add     ZL, LENGTH_L
    adc     ZH, LENGTH_H
    ldi     r24, 2 * (BLOCK - 1)
.Lextend:
    ld      r0, X+
    st      Z+, r0
    dec     r24
    brne    .Lextend

    mov     r24, r18
    lsl     r18
    movw    XL, r4
    movw    ZL, r4
    add     ZL, r18
    adc     ZH, ZERO
    lsl     FRAME_BYTES
    in      FRAME_END, SPL
    inc     FRAME_END
.Lframe:
    push_index Z+
    push_index X+
    dec     r24
    brne    .Lframe
    in      XL, SPL
    in      XH, SPH
    adiw    XL, 1
    movw    LEFT_L, LENGTH_L

    ; The sums start as the old result, or else as the first index's terms.
    brts    .Lresume
    rjmp    .Lfresh
.Lresume:
    movw    ZL, YL
    each_sum load_sum
.Lplus:
    locate
    each_sum add_term
.Lminus:
    locate
    each_sum subtract_term
    cpse    XL, FRAME_END
    rjmp    .Lplus

    each_sum store_sum
    sbiw    LEFT_L, 2 * BLOCK
    breq    .Ldone
    brlo    .Ldone
    sub     XL, FRAME_BYTES
    sbci    XH, 0
    brtc    .Lfresh
    rjmp    .Lresume
.Lfresh:
    locate
    each_sum load_sum
    rjmp    .Lminus

.Ldone:
    sbiw    XL, 1
    set_sp  XL, XH
    clr     ZERO
    restore 28, 29
    restore 2, 17
    ret
end_function ntru_m4_ees_convolve, stack=20+4*MOST_WEIGHT
