/* SPDX-License-Identifier: MIT */
@ AES-256 in counter mode for secret keys: ntru_m4_aes256_ctr_thumb of aes256_ctr.h.
@
@ State:  two blocks, as eight planes x0-x7. Bit 8r + 2p + b of plane i is bit i of the byte in
@         row r and place p of block b.
@ Method: fixslicing (Adomnicai and Peyrin, ePrint 2020/1123). ShiftRows is never carried out, so
@         after round n column c lies in the places c + slant * r mod 4, where slant = n + 2 mod 4.
@         Blocks differ in one byte before round 1 and in four before round 2. Those two rounds
@         therefore run on eight blocks at once, and the other bytes are folded into their keys.
@         The S-box leaves out its constant, which is folded into every round key but the first.
@ Flash:  the four kinds of round do not fit the instruction cache together. They call one copy of
@         the S-box, which is used often enough to stay there, so only MixColumns waits for flash.
@ Uses:   r0-r3, r12, s0-s14, flags. FRAME + 36 bytes of stack.
@ Timing: no branch or address depends on the key.

#include "common/base/thumb.inc"

x0 .req r0
x1 .req r1
x2 .req r2
x3 .req r3
x4 .req r4
x5 .req r5
x6 .req r6
x7 .req r7

@ The S-box takes all 14 registers and s0-s8 at most. So what must outlast it lies here.
s_out       .req s9
s_end       .req s10
s_counters  .req s11            @ the counter's last byte, for blocks 0, 2, 4 and 6 of a group
s_key_byte  .req s12            @ byte 15 of the key, four times
s_pair      .req s13            @ points at this pair's byte of GROUP
s_round     .req s14

.equ ROUNDS, 14
.equ ONES, 0x01010101
.equ SBOX_CONSTANT, 0x63 * ONES

@ The bits that vary with the counter, as they enter the S-boxes of rounds 1 and 2.
.equ VARYING_1, 0x0c000000
.equ VARYING_2, 0x0c30c003

@ The frame. The round keys as planes overwrite the schedule as words, which is half their size.
.equ KEY, 32
.equ RETURN, 0                  @ where sub_bytes returns to
.equ GROUP, 4                   @ 8 planes; byte j has the varying bits of pair j
.equ KEYS, GROUP + 32
.equ SCHEDULE, KEYS + (ROUNDS + 1) * KEY / 2
.equ FRAME, KEYS + (ROUNDS + 1) * KEY

#include "aes_sbox.inc"

@ MixColumns. With R the step to a column's next row and sum = a + R a, it gives
@ R a + R^2 sum + x sum.

@ \sum = \a + R \a. Unless the slant is 0, \next = R \a, rotated left by twice the slant.
.macro row_sum slant, a, sum, next
    .if \slant == 0
    eor     \sum, \a, \a, ror #8
    .else
    and     \next, \a, #((1 << (2 * \slant)) - 1) * ONES    @ the places that wrap around
    eor     \sum, \a, \next
    eor     \next, \next, \sum, ror #8
    eor     \sum, \a, \next, ror #2 * \slant
    .endif
.endm

@ \a = R \a + R^2 \sum + \lower, after row_sum. Spoils \next.
.macro mix_plane slant, a, sum, next, lower
    .if \slant == 0
    eor     \a, \lower, \a, ror #8
    .else
    eor     \a, \lower, \next, ror #2 * \slant
    .endif
    .if \slant & 1
    and     \next, \sum, #0x0f * ONES
    eor     \a, \a, \next, ror #12
    and     \next, \sum, #0xf0 * ONES
    eor     \a, \a, \next, ror #20
    .else
    eor     \a, \a, \sum, ror #16
    .endif
.endm

.macro sum_and_mix slant, a, sum, lower
    row_sum   \slant, \a, \sum, r12
    mix_plane \slant, \a, \sum, r12, \lower
.endm

@ Applies MixColumns to the state, at this slant. Uses r8-r12.
.macro mix_columns slant
    row_sum     \slant, x7, r8, r9
    sum_and_mix \slant, x0, r10, r8
    sum_and_mix \slant, x1, r11, r10
    sum_and_mix \slant, x2, r10, r11
    sum_and_mix \slant, x3, r11, r10
    sum_and_mix \slant, x4, r10, r11
    sum_and_mix \slant, x5, r11, r10
    sum_and_mix \slant, x6, r10, r11
    mix_plane   \slant, x7, r8, r9, r10
    reduce      r8
.endm

@ Adds the plane that a product with x pushed out, by x^8 = x^4 + x^3 + x + 1. Plane 0 has its share
@ already.
.macro reduce top
    .irp plane, x1, x3, x4
    eor     \plane, \plane, \top
    .endr
.endm

.macro load_four base, offset
    ldr     r8, [\base, #\offset]
    ldr     r9, [\base, #\offset + 4]
    ldr     r10, [\base, #\offset + 8]
    ldr     r11, [\base, #\offset + 12]
.endm

.macro add_four a, b, c, d
    eor     \a, \a, r8
    eor     \b, \b, r9
    eor     \c, \c, r10
    eor     \d, \d, r11
.endm

@ Adds round key n to the state. Uses r8-r12.
.macro add_key n
    add.w   r12, sp, #KEYS + \n * KEY
    ldm     r12!, {r8-r11}
    add_four x0, x1, x2, x3
    ldm     r12, {r8-r11}
    add_four x4, x5, x6, x7
.endm

@ x = x \operation \operand, for every plane.
.macro each_plane operation, operand
    .irp plane, x0, x1, x2, x3, x4, x5, x6, x7
    \operation \plane, \plane, \operand
    .endr
.endm

@ Trades the bits of \low under \mask << \shift for the bits of \high under \mask.
.macro trade low, high, shift, mask
    eor     r8, \high, \low, lsr #\shift
    and     r8, r8, #\mask * ONES
    eor     \high, \high, r8
    eor     \low, \low, r8, lsl #\shift
.endm

@ These helpers take and keep values in any register.
share_section ntru_m4_aes256_ctr_thumb

@ Turns planes into words, or back: word 2p + b is place p of block b, a row in each byte. Uses r8.
local_function transpose
    trade   x0, x1, 1, 0x55
    trade   x2, x3, 1, 0x55
    trade   x4, x5, 1, 0x55
    trade   x6, x7, 1, 0x55
    trade   x0, x2, 2, 0x33
    trade   x1, x3, 2, 0x33
    trade   x4, x6, 2, 0x33
    trade   x5, x7, 2, 0x33
    trade   x0, x4, 4, 0x0f
    trade   x1, x5, 4, 0x0f
    trade   x2, x6, 4, 0x0f
    trade   x3, x7, 4, 0x0f
    bx      lr
end_function transpose

@ Adds the round key at r12, and goes on as sub_bytes. A store is free after a load.
local_function add_key_and_sub_bytes
    load_four r12, 0
    str.w   lr, [sp, #RETURN]
    add_four x0, x1, x2, x3
    load_four r12, 16
    add_four x4, x5, x6, x7
.Lsbox:
    sbox
    ldr.w   pc, [sp, #RETURN]
end_function add_key_and_sub_bytes

local_function sub_bytes
    str.w   lr, [sp, #RETURN]
    b.w     .Lsbox
end_function sub_bytes

@ Adds round key n, and applies the S-box of the next round.
.macro next_round n
    add.w   r12, sp, #KEYS + \n * KEY
    bl      add_key_and_sub_bytes
.endm

@ The remaining macros are the steps of ntru_m4_aes256_ctr_thumb, in their order.

@ Writes the 60 words of the schedule. r2 = key.
.macro expand_key
    add     r8, sp, #SCHEDULE
    .irp i, 0, 1, 3, 4, 5, 6, 7, 2
    ldr     x\i, [r2, #4 * \i]
    .endr
    stm     r8, {x0-x7}
    mov     r8, #2
1:  vmov    s_round, r8
    mov     x0, x7                      @ the latest word
    .irp i, 1, 2, 3, 4, 5, 6, 7
    lsrs    x\i, x0, #\i                @ only the lowest bit of each byte matters
    .endr
    bl      sub_bytes
    and     x0, x0, #ONES
    .irp i, 1, 2, 3, 4, 5, 6, 7
    and     x\i, x\i, #ONES
    orr     x0, x0, x\i, lsl #\i
    .endr
    eor     x0, x0, #SBOX_CONSTANT
    vmov    r8, s_round
    add     r9, sp, r8, lsl #4
    add     r9, r9, #SCHEDULE
    lsrs    r1, r8, #1
    bcs     2f
    movs    r2, #1                      @ even rounds have RotWord and a round constant
    lsls    r2, r1
    lsrs    r2, #1
    eor     x0, r2, x0, ror #8
2:  sub     r1, r9, #32
    ldm     r1, {x4-x7}
    eors    x4, x0
    eors    x5, x4
    eors    x6, x5
    eors    x7, x6
    stm     r9, {x4-x7}
    add     r8, r8, #1
    cmp     r8, #ROUNDS
    bls     1b
.endm

@ Adds the counter to round key 0, and notes the last byte of each. s_counters = counter.
.macro take_counter
    vmov    r12, s_counters
    add     lr, sp, #SCHEDULE
    ldm     lr, {x0-x3}
    mov     r4, #ONES
    lsrs    r5, x3, #24
    muls    r5, r4
    vmov    s_key_byte, r5
    load_four r12, 0
    add_four x0, x1, x2, x3
    ldr     r6, =0x06040200
    lsr     r5, r11, #24
    mla     r5, r5, r4, r6              @ a byte overflows only for blocks beyond the last
    vmov    s_counters, r5
    .irp word, x0, x1, x2, x3
    eor     \word, \word, #SBOX_CONSTANT    @ to cancel that of slice_keys
    .endr
    stm     lr, {x0-x3}
.endm

@ Turns each round key into planes, at its round's slant and with the S-box's constant.
.macro slice_keys
    mov     r0, #0xff00ff00
    uadd8   r0, r0, r0                  @ sel now takes rows 1 and 3 from its first operand
    add     r9, sp, #SCHEDULE
    add     r10, sp, #KEYS
    mov     r11, #2
1:  ldm     r9!, {x0, x2, x4, x6}
    ands    r12, r11, #3
    beq     3f
2:  pkhbt   x1, x0, x4                  @ rows 2 and 3 move by two places
    pkhbt   x3, x2, x6
    pkhbt   x5, x4, x0
    pkhbt   x7, x6, x2
    sel     x0, x7, x1                  @ rows 1 and 3 by one
    sel     x2, x1, x3
    sel     x4, x3, x5
    sel     x6, x5, x7
    subs    r12, r12, #1
    bne     2b
3:  mov     x1, x0
    mov     x3, x2
    mov     x5, x4
    mov     x7, x6
    each_plane eor, #SBOX_CONSTANT
    bl      transpose
    stm     r10!, {x0-x7}
    add     r11, r11, #1
    cmp     r11, #2 + ROUNDS
    bls     1b
.endm

@ Runs two rounds on the bytes that do not vary, and leaves what they contribute in round keys 1
@ and 2. Key 1 is then in the form of GROUP.
.macro fold_constant_bytes
    add     r8, sp, #KEYS
    ldm     r8, {x0-x7}
    bl      sub_bytes
    each_plane bic, #VARYING_1
    mix_columns 3
    add_key 1
    ldr     r8, =VARYING_2
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    and     r9, x\i, r8
    orr     r9, r9, r9, ror #16
    orr     r9, r9, r9, ror #8
    str     r9, [sp, #KEYS + KEY + 4 * \i]
    .endr
    bl      sub_bytes
    ldr     r8, =VARYING_2
    each_plane bic, r8
    mix_columns 0
    add_key 2
    add     r8, sp, #KEYS + 2 * KEY
    stm     r8, {x0-x7}
.endm

@ Round 1 multiplies the varying byte by 1, 2, 3 and 1 for the four places.
.equ ONCE, 0xf3 * ONES
.equ TWICE, 0x3c * ONES

.macro spread_plane plane, lower
    and     \plane, \plane, #ONCE
    and     r9, \lower, #TWICE
    eor     \plane, \plane, r9
.endm

@ Takes the varying bytes of the next eight blocks through the S-box of round 2, into GROUP.
.macro start_group
    vmov    r8, r9, s_counters, s_key_byte
    add     r10, r8, #8 * ONES
    vmov    s_counters, r10
    eor     x0, r8, r9
    add     r8, r8, #ONES
    eor     x1, r8, r9
    .irp plane, x2, x4, x6
    mov     \plane, x0
    .endr
    .irp plane, x3, x5, x7
    mov     \plane, x1
    .endr
    bl      transpose
    bl      sub_bytes
    and     r8, x7, #TWICE
    spread_plane x7, x6
    spread_plane x6, x5
    spread_plane x5, x4
    spread_plane x4, x3
    spread_plane x3, x2
    spread_plane x2, x1
    spread_plane x1, x0
    and     x0, x0, #ONCE
    eor     x0, x0, r8
    reduce  r8
    next_round 1
    add     lr, sp, #GROUP
    stm     lr, {x0-x7}
.endm

@ Puts the varying bytes of the pair at lr in their rows, among zeros.
.macro start_pair
    vmov    s_pair, lr
    movw    r9, #VARYING_2 & 0xffff
    movt    r9, #VARYING_2 >> 16
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldrb    x\i, [lr, #4 * \i]
    .endr
    mov     r8, #ONES
    each_plane mul, r8
    each_plane and, r9
.endm

@ Takes the state from after the S-box of round 2 to the end of round 14.
.macro later_rounds
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    mix_columns ((\n + 2) & 3)
    next_round \n
    .endr
    add_key ROUNDS
.endm

@ In: r0 = out, r1 = blocks, r2 = key, r3 = counter.
function ntru_m4_aes256_ctr_thumb
    push    {r4-r11, lr}
    sub     sp, sp, #FRAME
    add     r1, r0, r1, lsl #4
    vmov    s_out, s_end, r0, r1
    vmov    s_counters, r3
    expand_key
    take_counter
    slice_keys
    fold_constant_bytes
    b       .Lgroup
    .ltorg

    .balign 4
.Lgroup:
    start_group
.Lpair:
    start_pair
    later_rounds
    bl      transpose
    vmov    r8, r9, s_out, s_end
    stm     r8!, {x0, x2, x4, x6}
    stm     r8!, {x1, x3, x5, x7}
    vmov    s_out, r8
    cmp     r8, r9
    beq.n   .Ldone
    vmov    lr, s_pair
    add     lr, lr, #1
    tst     lr, #3
    bne     .Lpair
    b       .Lgroup
.Ldone:
    add     sp, sp, #FRAME
    pop     {r4-r11, pc}
end_function ntru_m4_aes256_ctr_thumb, stack=(FRAME+36)
