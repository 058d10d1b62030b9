/* SPDX-License-Identifier: MIT */
@ A pass over memory works on columns: values at equal distances, one register each.

@ Loads any 32-bit value, always in two instructions.
.macro load_constant register, value
    movw    \register, #(\value) & 0xffff
    movt    \register, #((\value) >> 16) & 0xffff
.endm

@ Loads or stores a column, from its last value to its first. The access to the first value moves
@ the pointer on by `step`, unless that is 0. Offsets that no instruction can hold go through lr.
.macro column operation, pointer, stride, step, registers:vararg
    column_from \operation, \pointer, \stride, \step, 0, \registers
.endm

@ Does the part of a column from `offset` on. lr is set once for each 4096 bytes.
.macro column_from operation, pointer, stride, step, offset, register, rest:vararg
    .ifnb \rest
    column_from \operation, \pointer, \stride, \step, (\offset+\stride), \rest
    .endif
    .if \offset >= 4096
    .ifb \rest
    add.w   lr, \pointer, #\offset / 4096 * 4096
    .elseif (\offset + \stride) / 4096 != \offset / 4096
    add.w   lr, \pointer, #\offset / 4096 * 4096
    .endif
    \operation\().w \register, [lr, #\offset % 4096]
    .elseif \offset == 0 && \step
    \operation \register, [\pointer], #\step
    .else
    \operation\().w \register, [\pointer, #\offset]
    .endif
.endm
