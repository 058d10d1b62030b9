/* SPDX-License-Identifier: MIT */
@ These kernels convert between a row mod y^6 - c^6 and its six blocks mod y - r. See rows.h.
@
@ Blocks 0 to 2 belong to three roots r, and blocks 3 to 5 to their negatives. Both kernels take two
@ columns at a time, with the coset's constants in slots 0-8. out may be in.

#include "reduce.inc"

#define factor r11
#define modulus r12
#define out lr
#define distance 9                          /* from out to in */
#define last 10

.macro begin name
function \name
    push    {r4-r11, lr}
    open_slots 11
    fill_slots r2, 9
    subs    r1, r1, r0
    add     r2, r0, #BLOCK_BYTES
    put_slots r1, r2, distance, last
    load_modulus modulus
    mov     out, r0
    add     factor, out, r1
    .balign 4
1:  .irp i, 0, 1, 2, 3, 4, 5
    ldr.w   r\i, [factor, #\i * BLOCK_BYTES]
    .endr
.endm

.macro end name
    add.w   out, out, #4
    get_slots factor, r0, distance, last
    add.w   factor, out, factor
    cmp.w   out, r0
    bne.w   1b
    close_slots 11
    pop     {r4-r11, pc}
end_function \name, stack=(36+.Lslot_bytes)
.endm

@ Stores blocks m and m + 3, which are the sum and the difference of the terms with even and with
@ odd powers of r. The constants are (r^2, r^4), (r, r^3) and (r^5, 0); the power 0 needs none.
.macro opposite_roots m, even_powers, odd_powers, fifth_power
    get_slot factor, \even_powers
    smlad   r7, r6, factor, r1
    smlad   r8, r4, factor, r0
    get_slot factor, \odd_powers
    smlad   r9, r2, factor, r7
    smlad   r10, r3, factor, r8
    get_slot factor, \fifth_power
    smlabb  r9, r5, factor, r9
    smlatb  r10, r5, factor, r10
    rsb     r7, r9, r7, lsl #1
    rsb     r8, r10, r8, lsl #1
    montgomery_pair r9, r10, factor, modulus
    montgomery_pair r7, r8, factor, modulus
    str.w   r9, [out, #\m * BLOCK_BYTES]
    str.w   r7, [out, #(\m + 3) * BLOCK_BYTES]
.endm

@ void split_row(row *out, const row *in, const int16_t *split)
begin PRIVATE(split_row)
    transpose r6, r2, r4
    transpose r2, r1, r3
    lsl.w   r1, r0, #16                     @ block 0, times 2^16
    bfc     r0, #0, #16
    opposite_roots 0, 0, 1, 2
    opposite_roots 1, 3, 4, 5
    opposite_roots 2, 6, 7, 8
end PRIVATE(split_row)

@ Stores one block of the row, from three sums or differences. `left` and `right` hold the first two
@ for each column, and `both` holds the third for both columns.
.macro from_three block, left, right, both, constants, half
    get_slot factor, \constants
    smuad   r8, \left, factor
    smuad   r9, \right, factor
    smlab\half r8, \both, r10, r8
    smlat\half r9, \both, r10, r9
    montgomery_pair r8, r9, factor, modulus
    str.w   r8, [out, #(\block) * BLOCK_BYTES]
.endm

@ An even block comes from the sums of opposite roots' blocks, and an odd one from the differences.
.macro two_blocks block, for_even, for_odd, for_third
    get_slot r10, \for_third
    from_three \block, r4, r1, r2, \for_even, b
    from_three \block+1, r0, r7, r3, \for_odd, t
.endm

@ void join_row(row *out, const row *in, const int16_t *join): undoes split_row, up to a factor
@ that the constants hold.
begin PRIVATE(join_row)
    ssub16  r6, r0, r3
    sadd16  r0, r0, r3
    ssub16  r7, r1, r4
    sadd16  r1, r1, r4
    ssub16  r3, r2, r5
    sadd16  r2, r2, r5
    transpose r4, r0, r1
    transpose r0, r6, r7
    two_blocks 0, 0, 1, 2
    two_blocks 2, 3, 4, 5
    two_blocks 4, 6, 7, 8
end PRIVATE(join_row)
