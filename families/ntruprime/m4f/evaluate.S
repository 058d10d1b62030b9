/* SPDX-License-Identifier: MIT */
@ The kernels of evaluate.inc, unrolled over a matrix that the FPU holds.

#include "families/ntruprime/thumb/evaluate.inc"

.macro load_factor word
    get_slot factor, \word
.endm

.macro evaluation name, size, reduce
function \name
    push    {r4-r11, lr}
    open_slots 32
    add     r3, r1, #\size * ROW
    push    {r1, r3}                        @ the next columns, and their end
    fill_slots r2, 32
    load_modulus modulus
    mov     out, r0
    mov     spare, r1
    .balign 4
1:  pair_mirrored_inputs \size
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    half_sum spare, 4*\j, \reduce, r8, r1, r0, r3
    half_sum low, 4*\j+2, \reduce, r2, r5, r4, r7
    sadd16  high, spare, low
    ssub16  low, spare, low
    str.w   high, [out, #\j * ROW_BYTES]
    str.w   low, [out, #(15 - \j) * ROW_BYTES]
    .endr
    add.w   out, out, #4
    ldr.w   spare, [sp]
    ldr.w   r0, [sp, #4]
    add.w   spare, spare, #2 * \size
    str.w   spare, [sp]
    cmp.w   spare, r0
    bne.w   1b
    add     sp, #8
    close_slots 32
    pop     {r4-r11, pc}
end_function \name, stack=(44+.Lslot_bytes)
.endm

evaluation PRIVATE(evaluate), size=2, reduce=1
evaluation PRIVATE(evaluate_small), size=1, reduce=0

.macro next_columns
    add.w   out, out, #4
    cmp.w   out, spare
    bne.w   1b
.endm

function PRIVATE(interpolate)
    push    {r4-r11, lr}
    open_slots 32
    fill_slots r1, 32, step=!
    push    {r1}
    load_modulus modulus
    mov     out, r0
    add     spare, r0, #ROW_BYTES
    .balign 4
1:  pair_mirrored_remainders
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    full_sum \i
    str.w   low, [out, #\i * ROW_BYTES]
    .endr
    next_columns

    pop     {r1}
    fill_slots r1, 32
    sub     out, #ROW_BYTES
    .balign 4
1:  load_rows out, 15, -1
    pair_rows
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    full_sum \i
    ldr.w   high, [out, #\i * ROW_BYTES]
    sadd16  factor, high, low
    ssub16  low, high, low
    str.w   factor, [out, #\i * ROW_BYTES]
    str.w   low, [out, #(15 - \i) * ROW_BYTES]
    .endr
    next_columns
    close_slots 32
    pop     {r4-r11, pc}
end_function PRIVATE(interpolate), stack=(40+.Lslot_bytes)
