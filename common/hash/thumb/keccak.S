/* SPDX-License-Identifier: MIT */
@ Keccak-f[1600] (FIPS 202) for the Cortex-M4: the back ends ntru_m4_keccak_thumb and
@ ntru_m4_keccak_compact of keccak.h. The rounds themselves are scheduled by a program, and lie in
@ keccak_rounds.inc.
@
@ State:  lane x + 5y is two words, its even bits and then its odd bits. Each word is kept rotated
@         right by a fixed amount, its turn. Rotations are thus deferred into the second operand
@         of later instructions, as in Adomnicai, ePrint 2023/773.
@ Timing: no branch or address depends on the data. No FPU register is used.

#include "common/base/thumb.inc"
#include "keccak_rounds.inc"

.set KECCAK_SAVES, 4 * 9                @ bytes, for r4-r11 and lr

@ Trades the bits of \low under \mask << \shift for the bits of \high under \mask. Uses r4.
.macro trade low, high, shift, mask
    eor     r4, \high, \low, lsr #\shift
    and     r4, r4, #\mask
    eor.w   \high, \high, r4
    eor     \low, \low, r4, lsl #\shift
.endm

@ state[first + i] ^= in[i] for i < count.
@ In:     r0 = state, word-aligned; r1 = first; r2 = in, at any alignment; r3 = count > 0.
@ Method: a bit's place in its lane has six binary digits, of which the highest picks the word.
@         Trading that digit for each lower one in turn leaves the lowest to pick the word.
@ Uses:   r0-r3, r12, flags. 24 bytes of stack.
function ntru_m4_keccak_thumb_xor_lanes
    push.w  {r4-r8, lr}
    ldr.w   r4, =turns
    add     r0, r0, r1, lsl #3
    add     r1, r4, r1, lsl #1
1:  ldr.n   r5, [r2, #4]
    ldrb.n  r7, [r1, #1]
    ldr     r4, [r2], #8
    ldrb    r8, [r1], #2
    ldr.w   r12, [r0]
    ldr.w   lr, [r0, #4]
    pkhbt   r6, r4, r5, lsl #16
    pkhtb   r5, r5, r4, asr #16
    trade   r6, r5, 8, 0x00ff00ff
    trade   r6, r5, 4, 0x0f0f0f0f
    trade   r6, r5, 2, 0x33333333
    trade   r6, r5, 1, 0x55555555
    ror.w   r6, r6, r8
    ror.w   r5, r5, r7
    eor.w   r6, r6, r12
    eor.w   r5, r5, lr
    str.w   r5, [r0, #4]
    str     r6, [r0], #8
    subs.n  r3, #1
    bne.n   1b
    pop.w   {r4-r8, pc}
    .ltorg
end_function ntru_m4_keccak_thumb_xor_lanes

@ out[i] = state[i] for i < count, by the steps of xor_lanes in reverse.
@ In:     r0 = state, word-aligned; r1 = out, at any alignment; r2 = count > 0.
@ Uses:   r0-r3, flags. 20 bytes of stack.
function ntru_m4_keccak_thumb_read_lanes
    push.n  {r4-r7, lr}
    ldr.n   r3, =turns
    .type read_lane, %function          @ only a function can be the target of a linker's veneer
read_lane:
    ldr.n   r5, [r0, #4]
    ldrb.n  r7, [r3, #1]
    ldr     r6, [r0], #8
    ldrb    r4, [r3], #2
    negs.n  r4, r4
    negs.n  r7, r7
    rors.n  r6, r4
    rors.n  r5, r7
    trade   r6, r5, 1, 0x55555555
    trade   r6, r5, 2, 0x33333333
    trade   r6, r5, 4, 0x0f0f0f0f
    trade   r6, r5, 8, 0x00ff00ff
    pkhbt   r4, r6, r5, lsl #16
    pkhtb   r5, r5, r6, asr #16
    str.w   r5, [r1, #4]
    str     r4, [r1], #8
    subs.n  r2, #1
    bne.n   read_lane
    pop.n   {r4-r7, pc}
    .ltorg
end_function read_lane
end_function ntru_m4_keccak_thumb_read_lanes

@ out[i] = state[first + i] for i < count: a second way into the loop above, with r3 = first.
function ntru_m4_keccak_thumb_read_lanes_from
    push.n  {r4-r7, lr}
    ldr.n   r4, =turns
    add     r0, r0, r3, lsl #3
    add     r3, r4, r3, lsl #1
    b.w     read_lane
    .ltorg
end_function ntru_m4_keccak_thumb_read_lanes_from

@ Copies the state's last 18 words, which lie beyond KECCAK_NEAR, from one place to another.
@ Uses r1-r11.
.macro move_far_words to, to_offset, from, from_offset
    add.w   r1, \to, #\to_offset
    add.w   r2, \from, #\from_offset
    .rept 2
    ldm     r2!, {r3-r11}
    stm     r1!, {r3-r11}
    .endr
.endm

@ Defines a function that applies the 24 rounds, one or two to a pass of the loop.
@ In:     r0 = state, word-aligned.
@ Method: chi adds most of its outputs to the next round's column parities as it writes them.
@         A word that is written before its old value has been read goes to the stack in the
@         first round of a pass, and comes back in the second. If there is no second, it is
@         copied back. [sp] points to iota's constants.
@ Flash:  no round fits the instruction cache, so bytes cost time. The words that a 16-bit load
@         cannot reach from r0 therefore live on the stack meanwhile.
@ Uses:   r1-r3, r12, flags. KECCAK_FRAME + KECCAK_SAVES bytes of stack.
.macro permutation name, rounds
function \name
    push.w  {r4-r11, lr}
    sub.w   sp, sp, #KECCAK_FRAME
    adr.w   r1, 2f
    str.w   r1, [sp]
    move_far_words sp, 4, r0, KECCAK_NEAR

    @ A round expects the column parities from the round before it, so the first needs them made.
    keccak_first_sums

1:  keccak_first_round
    .if \rounds == 2
    keccak_second_round                 @ with the state's and the stack's places exchanged
    .else
    keccak_homecoming
    .endif

    adr.w   r12, 3f
    ldr.w   lr, [sp]
    add     lr, lr, #8 * \rounds
    str.w   lr, [sp]
    cmp.w   lr, r12
    bne.w   1b
    move_far_words r0, KECCAK_NEAR, sp, 4
    add.w   sp, sp, #KECCAK_FRAME
    pop.w   {r4-r11, pc}

2:  keccak_constants                    @ iota's, split and turned like lane 0
3:
end_function \name, stack=(KECCAK_FRAME+KECCAK_SAVES)
.endm

.macro back_end name, rounds
    permutation \name\()_permute, \rounds
    .global \name
    begin_table \name
    .word   ntru_m4_keccak_thumb_xor_lanes
    .word   \name\()_permute
    .word   ntru_m4_keccak_thumb_read_lanes
    .word   ntru_m4_keccak_thumb_read_lanes_from
    end_table \name
.endm

    back_end ntru_m4_keccak_thumb, 2
    back_end ntru_m4_keccak_compact, 1

@ The compact back end also serves callers by name, who then need no table.
.irp verb, xor, read
function ntru_m4_keccak_compact_\verb\()_lanes
    b.w     ntru_m4_keccak_thumb_\verb\()_lanes
end_function ntru_m4_keccak_compact_\verb\()_lanes, stack=0
.endr

@ The turn of each word of the state.
    begin_table turns
    keccak_turns
    end_table turns
