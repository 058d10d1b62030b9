/* SPDX-License-Identifier: MIT */
@ The kernels of evaluate.inc in little flash: an inner loop takes one line of the matrix at a time,
@ straight from its table. In that loop `spare` walks the table, and `out` goes down the rows.

#include "families/ntruprime/thumb/evaluate.inc"

#define table_start 0                       /* slots */
#define table_end 1
#define out_end 2
#define next_input 3

#define LINE_BYTES 16

.macro load_factor word
    ldr     factor, [spare], #4
.endm

.macro begin name
function \name
    push    {r4-r11, lr}
    open_slots 4
    load_modulus modulus
    mov     out, r0
    adds    r0, #ROW_BYTES
    put_slots r0, r1, out_end, next_input
.endm

.macro end name
    close_slots 4
    pop     {r4-r11, pc}
end_function \name, stack=(36+.Lslot_bytes)
.endm

@ Begins the loop over the columns, for a matrix of so many lines.
.macro first_columns table, lines
    add     r3, \table, #LINE_BYTES * \lines
    put_slots \table, r3, table_start, table_end
    .balign 4
1:
.endm

.macro next_columns lines
    subw    out, out, #\lines * ROW_BYTES - 4
    get_slot r0, out_end
    cmp.w   out, r0
    bne.w   1b
.endm

.macro first_line
    get_slot spare, table_start
2:
.endm

@ Stores `low` in this row.
.macro next_line
    get_slot high, table_end
    str     low, [out], #ROW_BYTES
    cmp.w   high, spare
    bne.w   2b
.endm

@ Adds `low` to this row, and gives its mirror image the difference. Two rows lie between them for
@ each line that is left.
.macro next_mirrored_line
    ldr.w   high, [out]
    sadd16  factor, high, low
    ssub16  low, high, low
    get_slot high, table_end
    str     factor, [out], #ROW_BYTES
    subs.w  high, high, spare
    mov.w   factor, #2 * ROW_BYTES / LINE_BYTES
    mla     high, high, factor, out
    str.w   low, [high]
    bne.w   2b
.endm

@ With fewer than eight lines, the mirror images still come last and in reverse.
.macro evaluation name, size, reduce, lines
begin \name
    first_columns r2, \lines
    get_slot spare, next_input
    add.w   r0, spare, #2 * \size
    put_slot r0, next_input
    pair_mirrored_inputs \size
    first_line
    half_sum low, 0, \reduce, r8, r1, r0, r3
    str.w   low, [out]
    half_sum low, 2, \reduce, r2, r5, r4, r7
    next_mirrored_line
    next_columns \lines
end \name
.endm

evaluation PRIVATE(evaluate), size=2, reduce=1, lines=8
evaluation PRIVATE(evaluate_four), size=1, reduce=0, lines=2

begin PRIVATE(interpolate)
    first_columns r1, 8
    pair_mirrored_remainders
    first_line
    full_sum 0
    next_line
    next_columns 8

    sub     out, #ROW_BYTES
    first_columns spare, 8
    load_rows out, 15, -1
    pair_rows
    first_line
    full_sum 0
    next_mirrored_line
    next_columns 8
end PRIVATE(interpolate)
