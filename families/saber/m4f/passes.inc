/* SPDX-License-Identifier: MIT */
@ Passes of two layers over the 256 words at r0, for the transform and its inverse.
@
@ A column is four words in r4-r7. That leaves room for its three twiddles, which then serve many
@ columns without a reload: r2 and r3 for the first layer, r8-r11 for the second. r1 walks the
@ table, r12 holds the prime, lr is scratch, and s0 holds the pointer at which a loop ends. The
@ passes' loops are short, so that the instruction cache holds two of them at once.

#include "families/saber/sizes.h"
#include "common/base/thumb.inc"
#include "common/arith/thumb/ntt_butterfly.inc"

#define BLOCK 16                        /* the bytes of a residue mod x^4 - root */
#define QUARTER (16 * BLOCK)
#define HALF (2 * QUARTER)
#define WHOLE (4 * QUARTER)

@ Ends a function that runs on into another, local one, which others may jump to.
.macro continue_as ending, name
end_function \ending
    .type \name, %function
\name:
.endm

.macro point_at register, symbol
    movw    \register, #:lower16:\symbol
    movt    \register, #:upper16:\symbol
.endm

@ Begins a loop that runs until r0 has advanced by so many bytes.
.macro advance_by bytes
    addw    lr, r0, #\bytes
    vmov    s0, lr
    .balign 4
1:
.endm

@ Ends that loop, whose every turn advances r0 by `step`. It then takes r0 back by `bytes`.
.macro in_steps_of step, bytes=0
    addw    r0, r0, #\step
    vmov    lr, s0
    cmp.w   r0, lr
    bne.w   1b
  .if \bytes
    subw    r0, r0, #\bytes
  .endif
.endm

@ A store is free straight after a load, so a column's last result waits in a register for the next
@ column's loads. defer_store notes its offset from r0, and store_waiting then stores it, if there
@ is one. Only these two macros touch the note, .Lwaiting.
#define NOTHING (-1)
    .set .Lwaiting, NOTHING

.macro defer_store at
    .set .Lwaiting, \at
.endm

.macro store_waiting register=lr
  .if .Lwaiting != NOTHING
    str.w   \register, [r0, #.Lwaiting]
  .endif
    .set .Lwaiting, NOTHING
.endm

@ Stores r4 and r5, then does a forward_butterfly of r6 and r7 with the last twiddle. The arguments
@ are the four offsets.
.macro finish_column at4, at5, at6, at7
    str.w   r4, [r0, #\at4]
    str.w   r5, [r0, #\at5]
    smmulr  lr, r7, r11
    mls     r7, r7, r10, r6
    mla     r7, lr, r12, r7
    str.w   r7, [r0, #\at7]
    rsb     lr, r7, r6, lsl #1
    defer_store \at6
.endm

@ Takes the column at an offset from r0 through two layers.
@ The first layer pairs words `first` bytes apart, and the second those `second` bytes apart.
@ `plain` leaves out the twiddles of all butterflies but the last.
.macro column at, first, second, plain=0
    ldr.w   r4, [r0, #\at]
    ldr.w   r5, [r0, #\at + \second]
    ldr.w   r6, [r0, #\at + \first]
    ldr.w   r7, [r0, #\at + \first + \second]
    store_waiting
  .if \plain
    plain_butterfly r4, r6
    plain_butterfly r5, r7
    plain_butterfly r4, r5
  .else
    forward_butterfly r4, r6, r2, r3
    forward_butterfly r5, r7, r2, r3
    forward_butterfly r4, r5, r8, r9
  .endif
    finish_column (\at), (\at + \second), (\at + \first), (\at + \first + \second)
.endm

@ Takes the four columns of the block at r0 through two layers.
.macro four_columns first, second
  .irp word, 0, 4, 8, 12
    column  \word, \first, \second
  .endr
    store_waiting
.endm

@ Makes a pass in `count` turns, `step` bytes apart. Each turn loads the next three twiddles, and
@ applies them to one block, or to four that lie `apart` bytes apart. The latter uses s2.
.macro pass count, step, first, second, apart=0
    advance_by (\count * \step)
    ldm.w   r1!, {r2, r3, r8-r11}
  .if \apart
    addw    lr, r0, #4 * \apart
    vmov    s2, lr
3:  four_columns \first, \second
    addw    r0, r0, #\apart
    vmov    lr, s2
    cmp.w   r0, lr
    bne.w   3b
    subw    r0, r0, #4 * \apart
  .else
    four_columns \first, \second
  .endif
    in_steps_of \step, (\count * \step)
.endm
