/* SPDX-License-Identifier: MIT */
// Lends its memory and registers to __init__.py, at the other end of standard input and output.
// It uses no stack and no library, so whatever runs outside driver_start .. driver_end, and
// whatever is left on the stack, belongs to the function under test.
//
// ../remote.py describes the messages. The two values in ours are x0 and x1.

.equ RETURNED, 0
.equ DRAWS, 1
.equ DECLASSIFIES, 2

.equ RESUME, 0
.equ READ, 1
.equ WRITE, 2

.equ SYS_READ, 63
.equ SYS_WRITE, 64
.equ SYS_EXIT, 93

// Moves x2 bytes at x1. The end of the input ends the program.
.macro transfer call, descriptor
1:  cbz     x2, 2f
    mov     x0, #\descriptor
    mov     x8, #\call
    svc     #0
    cmp     x0, #0
    b.le    .Lquit
    add     x1, x1, x0
    sub     x2, x2, x0
    b       1b
2:
.endm

.macro address register, symbol
    adrp    \register, \symbol
    add     \register, \register, :lo12:\symbol
.endm

// Loads or stores x0-x29 and q0-q31.
.macro every_register operation
    address x30, driver_registers
.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
.if \n < 30
    \operation x\n, [x30, #8 * \n]
.endif
    \operation q\n, [x30, #240 + 16 * \n]
.endr
.endm

.text
.global main, randombytes, ntru_m4_declassify
driver_start:
main:
    address x0, driver_stack_top
    mov     sp, x0
.Lidle:
    mov     x2, #RETURNED
    bl      .Lstop
    every_register ldr
    blr     x16
    every_register str
    b       .Lidle

ntru_m4_declassify:
    mov     x2, #DECLASSIFIES
    b       .Lstop

randombytes:
    mov     x2, #DRAWS
.Lstop:
    address x3, .Lmessage
    stp     x2, x0, [x3]
    str     x1, [x3, #16]
    mov     x1, x3
    mov     x2, #24
.Lsend:
    transfer SYS_WRITE, 1
.Lcommand:
    mov     x1, x3
    mov     x2, #24
    transfer SYS_READ, 0
    ldp     x0, x1, [x3]
    ldr     x2, [x3, #16]
    cmp     x0, #READ
    b.eq    .Lsend
    cmp     x0, #RESUME
    b.eq    .Lresume
    transfer SYS_READ, 0
    b       .Lcommand
.Lresume:
    mov     x0, x1
    ret

.Lquit:
    mov     x0, #0
    mov     x8, #SYS_EXIT
    svc     #0
driver_end:

.bss
.balign 64
driver_stack:
    .skip   256 * 1024
driver_stack_top:
driver_buffers:
    .skip   256 * 1024
driver_registers:
    .skip   8 * 30 + 16 * 32
.Lmessage:
    .skip   24

.section .note.GNU-stack, "", %progbits
