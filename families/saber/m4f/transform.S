/* SPDX-License-Identifier: MIT */
@ The transforms of ring.h and halves.c: a polynomial's residues mod the 64 factors x^4 - root of
@ x^256 + 1, mod the prime u^4 + 1, in bit-reversed order.
@
@ In:     r0 = the poly, word-aligned; r1 = packed coefficients at any alignment, except in
@         transform_q, which finds them in the poly.
@ Exact:  the prime exceeds twice any coefficient of a product, as in Chung et al., TCHES 2021(2).
@ Method: three passes of two layers (Cooley and Tukey). The first unpacks as it goes. Its twiddles
@         are u^2, u and u^3, so 13-bit values need no reduction in one layer, and shorter ones
@         none in either.
@ Range:  any bytes. twiddles.S lists the bounds.
@ Uses:   r0-r3, r12, s0-s2, flags. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "passes.inc"

#define TRIPLE 24                       /* the bytes of a column's twiddles */

@ Saves the registers. It leaves u^2 in r2, u in r8 and u^3 in r10, and the prime in r12.
.macro begin_transform
    push.w  {r4-r11, lr}
    point_at lr, ntru_m4_saber_forward_twiddles
    ldr.w   r12, [lr], #4
    ldm.w   lr, {r2, r3, r8-r11}
.endm

@ Does both layers of a column as sums of exact products, which u^4 = -1 keeps near u^3 times the
@ input. The third result is left to the caller to store.
.macro unreduced_column at, third
    forward_butterfly r4, r6, r2, small=1
    mla     r3, r7, r2, r5
    mls     r7, r7, r8, r6
    mls     r7, r5, r10, r7
    mls     r5, r3, r8, r4
    rsb     r4, r5, r4, lsl #1
    str.w   r4, [r0, #\at]
    str.w   r5, [r0, #\at + QUARTER]
    str.w   r7, [r0, #\at + 3 * QUARTER]
    rsb     \third, r7, r6, lsl #1
.endm

@ r4-r7 = coefficient `index` of four strings at r1, `stride` bytes apart. Reads only halfwords
@ that hold some of its bits, so that transform_q may overwrite those before them.
.macro unpack_column index, bits, stride
    .set .Lshift, \index * \bits % 16
    .set .Lat, \index * \bits / 16 * 2
  .irp register, r4, r5, r6, r7
    .if .Lshift + \bits <= 16
    ldrh.w  \register, [r1, #.Lat]
    .else
    ldr.w   \register, [r1, #.Lat]
    .endif
    .set .Lat, .Lat + \stride
  .endr
    store_waiting
  .irp register, r4, r5, r6, r7
    sbfx    \register, \register, #.Lshift, #\bits
  .endr
.endm

@ Emits the body of a transform whose four packed quarters lie `stride` bytes apart.
.macro from_13_bits stride
    begin_transform
    advance_by QUARTER
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    unpack_column \i, SABER_LOG_Q, \stride
    forward_butterfly r4, r6, r2, small=1
    forward_butterfly r5, r7, r2, small=1
    forward_butterfly r4, r5, r8, r9
    finish_column (4 * \i), (4 * \i + QUARTER), (4 * \i + 2 * QUARTER), (4 * \i + 3 * QUARTER)
  .endr
    store_waiting
    addw    r1, r1, #2 * SABER_LOG_Q
    in_steps_of 64, QUARTER
    b.w     both_halves
.endm

function PRIVATE(transform_q)
    addw    r1, r0, #SABER_QUARTER_AT(0)
    from_13_bits QUARTER
end_function PRIVATE(transform_q)

function PRIVATE(transform_stored)
    from_13_bits SABER_QUARTER_BYTES
end_function PRIVATE(transform_stored)

function PRIVATE(transform_p)
    begin_transform
    advance_by QUARTER
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    unpack_column \i, SABER_LOG_P, (SABER_P_BYTES / 4)
    unreduced_column (4 * \i), lr
    defer_store (4 * \i + 2 * QUARTER)
  .endr
    store_waiting
    addw    r1, r1, #SABER_LOG_P
    in_steps_of 32, QUARTER
    b.w     both_halves
end_function PRIVATE(transform_p)

@ Four words hold the nibbles of eight columns.
.macro load_nibbles
    ldr.w   r11, [r1, #32]
    ldr.w   r12, [r1, #64]
    ldr.w   lr, [r1, #96]
    ldr.w   r9, [r1], #4
.endm

.macro nibble_column index
    sbfx    r4, r9, #4 * \index, #4
    sbfx    r5, r11, #4 * \index, #4
    sbfx    r6, r12, #4 * \index, #4
    sbfx    r7, lr, #4 * \index, #4
.endm

function PRIVATE(transform_small)
    begin_transform
    advance_by QUARTER
    load_nibbles
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    nibble_column \i
    unreduced_column (4 * \i), r6
    str.w   r6, [r0, #4 * \i + 2 * QUARTER]
  .endr
    in_steps_of 32, QUARTER
    b.w     both_halves
end_function PRIVATE(transform_small)

@ r2 says which half to make, and is public. The second half is the first with u^3 in place of u.
function PRIVATE(transform_half)
    vmov    s1, r2
    begin_transform
    vmov    r3, s1
    cbz     r3, 2f
    mov     lr, r8
    mov     r8, r10
    mov     r10, lr
    rsb     r2, r2, #0
2:  advance_by QUARTER
    load_nibbles
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    nibble_column \i
    mla     r4, r6, r2, r4
    mls     r5, r5, r8, r4
    mls     r5, r7, r10, r5
    str.w   r5, [r0, #4 * \i + QUARTER]
    rsb     r4, r5, r4, lsl #1
    str.w   r4, [r0, #4 * \i]
  .endr
    in_steps_of 32, QUARTER
    addw    r2, r0, #HALF
    b.w     later_layers
end_function PRIVATE(transform_half)

@ Every transform ends here. later_layers makes the other two passes and returns. It starts with
@ half number r3, at r0, and stops at the address r2.
local_function both_halves
    addw    r2, r0, #WHOLE
    mov.w   r3, #0
continue_as both_halves, later_layers
    vmov    s1, r2
    point_at r1, ntru_m4_saber_forward_twiddles
    mov.w   r2, #(2 + 8) * TRIPLE
    ldr.w   r12, [r1], #4 + TRIPLE
    mla     r1, r3, r2, r1
2:  pass    2, QUARTER, (8 * BLOCK), (4 * BLOCK), apart=BLOCK
    pass    8, (4 * BLOCK), (2 * BLOCK), BLOCK
    addw    r0, r0, #HALF
    vmov    lr, s1
    cmp.w   r0, lr
    bne.w   2b
    pop.w   {r4-r11, pc}
end_function later_layers
