/* SPDX-License-Identifier: MIT */
@ Loops that go through their operands once, several coefficients to a word.

#include "common/base/names.h"
#include "common/base/thumb.inc"

#define EACH_BYTE(x) (0x01010101 * (x))
#define EACH_HALF(x) (0x00010001 * (x))

@ Loads any 32-bit value, in one instruction if it fits 16 bits.
.macro set_word register, value
    movw    \register, #(\value) & 0xffff
  .if (\value) >> 16
    movt    \register, #((\value) >> 16) & 0xffff
  .endif
.endm

@ Runs the macros load, work and store `count` times each, counting in lr. A store is free straight
@ after a load, so each step's store waits for the next step's load, and the two must not share
@ registers. The first pass enters part of the way down, which saves the code for a remainder.
.macro stream count, unroll, load, work, store
    .set .Lunroll, IMPL_UNROLL(\unroll)
    movw    lr, #(\count + .Lunroll - 1) / .Lunroll
    \load
    b       2f
    .balign 4
1:
    .set .Lleft, .Lunroll
  .rept .Lunroll
    \load
    \store
    .if (\count - .Lleft) % .Lunroll == 0
2:
    .endif
    \work
    .set .Lleft, .Lleft - 1
  .endr
    subs.w  lr, lr, #1
    bne.w   1b
    \store
.endm
