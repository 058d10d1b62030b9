/* SPDX-License-Identifier: MIT */
; What every AVR assembly file starts with. The calling convention is avr-gcc's: arguments come in
; r25:r24, r23:r22 and so on down; r2-r17 and Y are kept; r1 is zero.

#ifndef NTRU_M4_AVR_INC
#define NTRU_M4_AVR_INC

#define XL r26
#define XH r27
#define YL r28
#define YH r29
#define ZL r30
#define ZH r31
#define ZERO r1

; Addresses for `in` and `out`.
#define SPL 0x3d
#define SPH 0x3e
#define SREG 0x3f

; Each function has a section of its own, so that the linker can drop it.
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

; `stack` is the most bytes that a call takes, with its local functions but without any global ones
; that it calls. The build sizes the wipe by it, and the audit holds the code to it.
.macro end_function name, stack=24
    .size \name, . - \name
    .set \name\().stack, \stack
.endm

; These push and pop a run of registers, given the numbers of its first and its last.
.macro save first, last
    push    \first
    .if \first < \last
    save    (\first + 1), \last
    .endif
.endm

.macro restore first, last
    pop     \last
    .if \first < \last
    restore \first, (\last - 1)
    .endif
.endm

; Sets the stack pointer, and uses r0. No interrupt comes between its halves, because the
; instruction that follows a write of SREG always runs.
.macro set_sp low, high
    in      r0, SREG
    cli
    out     SPH, \high
    out     SREG, r0
    out     SPL, \low
.endm

#endif
