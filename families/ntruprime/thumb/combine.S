/* SPDX-License-Identifier: MIT */
@ void combine(row out[2], const row in[8], const weights by[2]): adds a weighted sum of the eight
@ rows to each of the two. Slots 0-7 hold the weights, and slot 8 the end of the first row.

#include "evaluate.inc"

.macro load_factor word
    get_slot factor, \word
.endm

function PRIVATE(combine)
    push    {r4-r11, lr}
    open_slots 9
    fill_slots r2, 8
    add     r2, r0, #ROW_BYTES
    put_slot r2, 8
    load_modulus modulus
    mov     out, r0
    mov     spare, r1
    .balign 4
1:  load_rows spare, 0, 1
    add.w   spare, spare, #4
    pair_rows
    .irp i, 0, 1
    full_sum \i
    ldr.w   high, [out, #\i * ROW_BYTES]
    sadd16  low, low, high
    str.w   low, [out, #\i * ROW_BYTES]
    .endr
    get_slot r0, 8
    add.w   out, out, #4
    cmp.w   out, r0
    bne.w   1b
    close_slots 9
    pop     {r4-r11, pc}
end_function PRIVATE(combine), stack=(36+.Lslot_bytes)
