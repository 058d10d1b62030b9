/* SPDX-License-Identifier: MIT */
@ The first instructions after a fault. The stack pointer may have left RAM, and a second fault
@ would lock the core up, so nothing is pushed until the handler is on a stack of its own.

#define OUTSIDE_THE_LIBRARY
#include "common/base/thumb.inc"

    .bss
    .balign 8
    .space 256
fault_stack_top:

function fault_entry
    mov     r0, sp
    mrs     r1, ipsr
    ldr     r2, =fault_stack_top
    mov     sp, r2
    b       report_fault
    .ltorg
end_function fault_entry
