/* SPDX-License-Identifier: MIT */
; The packing kernels of kernels.h. A shift by k bits is a multiplication by 2^k, which gives both
; of its bytes in two cycles.
;
; In:     r25:r24 = the output, r23:r22 = the input, r20 = the count. Any alignment and range.
; Uses:   r0, r18-r27, Z, flags. No stack.
; Timing: no branch or address depends on the data.

#include "common/base/avr.inc"

#define COUNT r20
#define BYTE r18                    /* the one that two coefficients share */
#define FACTOR r19
#define SPILL r21
#define LOW r24
#define HIGH r25

; Coefficient i of a block ends GAP(i) bits before a byte does. If IS_WIDE(i), it touches three
; bytes.
#define GAP(i) ((8 - 11 * (i + 1) % 8) % 8)
#define IS_WIDE(i) (GAP(i) > 5)

; Begins a function whose loop writes at X and reads at Z, COUNT times.
.macro begin_loop name
function \name
    movw    XL, r24
    movw    ZL, r22
1:
.endm

.macro end_loop name
    dec     COUNT
    breq    2f
    rjmp    1b
2:  clr     ZERO
    ret
end_function \name
.endm

.macro pack_coefficient i
    ld      LOW, Z+
    ld      HIGH, Z+
    andi    HIGH, 7
    ldi     FACTOR, 1 << GAP(\i)
    mul     HIGH, FACTOR
    .if \i == 0
    mov     BYTE, r0
    .elseif IS_WIDE(\i)
    or      BYTE, r1
    st      X+, BYTE
    mov     BYTE, r0
    .else
    or      BYTE, r0
    .endif
    mul     LOW, FACTOR
    or      BYTE, r1
    st      X+, BYTE
    mov     BYTE, r0
.endm

begin_loop ntru_m4_ees_pack_11
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    pack_coefficient \i
    .endr
    st      X+, BYTE
end_loop ntru_m4_ees_pack_11

.macro unpack_coefficient i
    ldi     FACTOR, 256 >> GAP(\i)
    .if IS_WIDE(\i)
    mul     BYTE, FACTOR
    mov     SPILL, r0
    ld      BYTE, Z+
    .endif
    mul     BYTE, FACTOR
    movw    LOW, r0
    ld      BYTE, Z+
    mul     BYTE, FACTOR
    or      LOW, r1
    .if IS_WIDE(\i)
    or      HIGH, SPILL
    .endif
    st      X+, LOW
    st      X+, HIGH
.endm

begin_loop ntru_m4_ees_unpack_11
    ld      BYTE, Z+
    .irp i, 0, 1, 2, 3, 4, 5, 6
    unpack_coefficient \i
    .endr
    ld      LOW, Z+                 ; the last needs no shift
    st      X+, LOW
    st      X+, BYTE
end_loop ntru_m4_ees_unpack_11

begin_loop ntru_m4_ees_pack_2
    ld      BYTE, Z
    .irp i, 1, 2, 3
    lsl     BYTE
    lsl     BYTE
    ldd     LOW, Z + 2 * \i
    andi    LOW, 3
    or      BYTE, LOW
    .endr
    adiw    ZL, 8
    st      X+, BYTE
end_loop ntru_m4_ees_pack_2
