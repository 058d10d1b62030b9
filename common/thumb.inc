@ What every assembly file starts with.

    .syntax unified
    .thumb

@ A global function in a section of its own, so that the linker can drop it.
.macro function name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm
