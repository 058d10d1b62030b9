/* SPDX-License-Identifier: MIT */
@ What every assembly file starts with.

#ifndef NTRU_M4_THUMB_INC
#define NTRU_M4_THUMB_INC

#include "architecture.h"

@ Make and CMake choose other code for such a flag, but another build may compile this anyway.
@ The board's and the harness's few routines define OUTSIDE_THE_LIBRARY, and serve every build.
.macro refuse flag
    .error "ntru-m4's assembly cannot honour \flag: build the ref implementation instead"
.endm
#if defined(NTRU_M4_OBSTACLE) && !defined(OUTSIDE_THE_LIBRARY)
    refuse NTRU_M4_OBSTACLE
#endif

@ GNU ld warns if only some objects say that the stack is not executable. These compilers' C does.
#if defined(__clang__) || defined(__linux__)
    .section .note.GNU-stack, "", %progbits
    .text
#endif

    .syntax unified
    .thumb

@ Each function has a section of its own, so that the linker can drop it. A linker may put a veneer
@ on a branch between sections, so r12 and the flags do not survive one.
.macro enter_section name
    .section .text.\name, "ax", %progbits
.endm

@ The rest of the file's functions share the section of `owner`, and may pass each other anything.
.macro share_section owner
    .purgem enter_section
    .macro enter_section name
    .section .text.\owner, "ax", %progbits
    .endm
.endm

.macro local_function name
    enter_section \name
    .type \name, %function
    .balign 4
\name:
.endm

.macro function name
    .global \name
    local_function \name
.endm

@ `stack` is the most bytes that a call takes, with its local functions but without any global ones
@ that it calls. The build sizes the wipe by it, and the audit holds the code to it.
.macro end_function name, stack=48
    .size \name, . - \name
    .set \name\().stack, \stack
.endm

@ Each table of words has a section of its own too.
.macro begin_table name
    .section .rodata.\name, "a", %progbits
    .type \name, %object
    .balign 4
\name:
.endm

.macro end_table name
    .size \name, . - \name
.endm

@ result = base + offset, for offsets below 64 KiB.
.macro add_offset result, base, offset
    .if \offset < 4096
    addw    \result, \base, #\offset
    .else
    add.w   \result, \base, #(\offset) & ~255
    addw    \result, \result, #(\offset) & 255
    .endif
.endm

#endif
