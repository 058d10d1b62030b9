/* SPDX-License-Identifier: MIT */
@ These macros take an FPU register by its number. A macro cannot compute a register's name, so
@ with_fpu_register tries them all.

@ Expands to `action operand, sN`, or to nothing if there is no such register.
.macro with_fpu_register number, action, operand
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    .if \n == \number
    \action \operand, s\n
    .endif
    .endr
.endm

@ This is an action for with_fpu_register. It fills s0 up to the register from memory, and steps
@ the pointer.
.macro load_fpu_up_to pointer, last
    vldmia  \pointer!, {s0-\last}
.endm
