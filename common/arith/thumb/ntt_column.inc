@ A pass over memory works on columns: values at equal distances, one register each.

.macro load_constant register, value
    movw    \register, #(\value) & 0xffff
    movt    \register, #((\value) >> 16) & 0xffff
.endm

@ Loads or stores a column, from its last value to its first. That one moves the pointer on by
@ `step`, unless it is 0. Offsets that no instruction can hold go through lr.
.macro column operation, pointer, stride, step, registers:vararg
    .set .Lwindow, 0
    column_from \operation, \pointer, \stride, \step, 0, \registers
.endm

.macro column_from operation, pointer, stride, step, offset, register, rest:vararg
    .ifnb \rest
    column_from \operation, \pointer, \stride, \step, (\offset+\stride), \rest
    .endif
    .if \offset >= 4096
    .if .Lwindow != \offset / 4096
    .set .Lwindow, \offset / 4096
    add.w   lr, \pointer, #4096 * .Lwindow
    .endif
    \operation\().w \register, [lr, #\offset % 4096]
    .elseif \offset == 0 && \step
    \operation \register, [\pointer], #\step
    .else
    \operation\().w \register, [\pointer, #\offset]
    .endif
.endm
