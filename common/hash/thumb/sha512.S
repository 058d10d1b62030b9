/* SPDX-License-Identifier: MIT */
@ ntru_m4_sha512_thumb: the SHA-512 core of sha512.h (FIPS 180-4, 6.4.2).
@
@ In:     r0 = state[8], word-aligned; r1 = blocks, at any alignment; r2 = count > 0.
@ Frame:  88 slots of 64 bits. Word t of the schedule is put in slot t + 8. Round t finds
@         h, g, f, e, d, c, b, a in the slots from t on, and leaves the new e in place of d and the
@         new a in place of its word. So the variables never move, and sp follows them up the frame.
@ Sums:   with a factor of one, UMAAL adds three words and leaves their carry in a register.
@ Flash:  each of the two loops stays within 992 bytes, which the instruction cache holds.
@ Uses:   r0-r3, r12, flags. No FPU. 752 bytes of stack.
@ Timing: no branch or address depends on the data. Instructions in the loops are all wide, so that
@         none straddles a word, and a store ends each group of loads, where it is free.

#include "common/base/thumb.inc"

#define ROUNDS 80
#define SLOT 8
#define WINDOW (8 * SLOT)

@ Six pairs of registers hold 64-bit words. The macros take a pair by its first letter.
P_lo    .req r0
P_hi    .req r1
Q_lo    .req r2
Q_hi    .req r3
R_lo    .req r4
R_hi    .req r5
S_lo    .req r6
S_hi    .req r7
T_lo    .req r8
T_hi    .req r9
E_lo    .req r10
E_hi    .req r11
one     .req r12
cursor  .req lr

@ total += x + y. The carry replaces x.
.macro add_two total, x, y
    umaal   \total, \x, \y, one
.endm

.macro load pair, base, slot
    ldr.w   \pair\()_lo, [\base, #SLOT * (\slot)]
    ldr.w   \pair\()_hi, [\base, #SLOT * (\slot) + 4]
.endm

@ result = x op y.
.macro on_pairs op, result, x, y
    \op\().w \result\()_lo, \x\()_lo, \y\()_lo
    \op\().w \result\()_hi, \x\()_hi, \y\()_hi
.endm

@ half ^= one half of a pair rotated right by n; `own` is the same half of the pair. With first=1,
@ the old half is ignored.
.macro xor_rotated half, own, other, n, first=0
    .if \n > 32
    xor_rotated \half, \other, \own, (\n - 32), \first
    .else
    .if \first
    lsr.w   \half, \own, #\n
    .else
    eor     \half, \half, \own, lsr #\n
    .endif
    eor     \half, \half, \other, lsl #32 - \n
    .endif
.endm

@ The XOR of a pair's halves commutes with rotations, which then act on just 32 bits. So once one
@ half of a sum of rotations is known, the other takes four instructions instead of six. This
@ leaves the XOR of that sum's halves in `folded`, except for a rotation right by i.
.macro fold folded, scratch, x, i, j, k
    eor.w   \scratch, \x\()_lo, \x\()_hi
    eor     \folded, \scratch, \scratch, ror #(\j - \i) & 31
    eor     \folded, \folded, \scratch, ror #(\k - \i) & 31
.endm

@ result = ROTR^i(x) ^ ROTR^j(x) ^ ROTR^k(x).
.macro big_sigma result, x, i, j, k
    fold    \result\()_hi, \result\()_lo, \x, \i, \j, \k
    xor_rotated \result\()_lo, \x\()_lo, \x\()_hi, \i, first=1
    xor_rotated \result\()_lo, \x\()_lo, \x\()_hi, \j
    xor_rotated \result\()_lo, \x\()_lo, \x\()_hi, \k
    eor     \result\()_hi, \result\()_lo, \result\()_hi, ror #\i
.endm

@ result = ROTR^i(x) ^ ROTR^j(x) ^ SHR^k(x).
.macro small_sigma result, x, i, j, k
    fold    \result\()_lo, \result\()_hi, \x, \i, \j, \k
    xor_rotated \result\()_hi, \x\()_hi, \x\()_lo, \i, first=1
    xor_rotated \result\()_hi, \x\()_hi, \x\()_lo, \j
    eor     \result\()_hi, \result\()_hi, \x\()_hi, lsr #\k
    eor     \result\()_lo, \result\()_hi, \result\()_lo, ror #\i
    eor     \result\()_lo, \result\()_lo, \x\()_lo, lsl #32 - \k  @ the fold took SHR for ROTR
.endm

@ Turns w16 into word t + 16, counting from the cursor. Each wN is the word N before that one; w15
@ is loaded here, w1 is stored here, and w2 is used up.
.macro expand t, w16, w15, w2, w1
    load    \w15, cursor, (\t + 1)
    str.w   \w1\()_lo, [cursor, #SLOT * (\t + 15)]
    small_sigma T, \w15, 1, 8, 7
    small_sigma E, \w2, 19, 61, 6
    load    \w2, cursor, (\t + 9)
    str.w   \w1\()_hi, [cursor, #SLOT * (\t + 15) + 4]
    add_two \w16\()_lo, T_lo, E_lo
    umlal   \w16\()_lo, T_lo, \w2\()_lo, one
    add_two \w16\()_hi, T_hi, E_hi
    add_two \w16\()_hi, T_lo, \w2\()_hi
.endm

@ Does round t, whose slots are counted from sp, and moves the cursor past its constant. It takes
@ a, b, bc = b ^ c and E = e, of which a and e are not in their slots yet. It leaves the new a in b,
@ the new e in E, and a ^ b in `spare`.
.macro round t, a, b, bc, spare
    load    T, sp, (\t + 2)
    load    \spare, sp, (\t + 1)
    str.w   E_lo, [sp, #SLOT * (\t + 3)]
    on_pairs eor, T, T, \spare
    on_pairs and, T, T, E
    on_pairs eor, T, T, \spare                  @ Ch(e, f, g)

    big_sigma \spare, E, 14, 18, 41
    ldr.w   E_lo, [sp, #SLOT * (\t + 8)]
    str.w   E_hi, [sp, #SLOT * (\t + 3) + 4]
    add_two T_lo, \spare\()_lo, E_lo
    add_two T_hi, \spare\()_lo, \spare\()_hi    @ + Sigma1(e) + the word's low half

    load    \spare, sp, \t
    ldr.w   E_hi, [cursor, #4]
    ldr     E_lo, [cursor], #SLOT
    str.w   \a\()_lo, [sp, #SLOT * (\t + 7)]
    add_two T_lo, \spare\()_lo, E_lo
    add_two T_hi, \spare\()_hi, E_hi            @ + h + the constant, but for a carry

    ldr.w   \spare\()_hi, [sp, #SLOT * (\t + 8) + 4]
    load    E, sp, (\t + 4)
    str.w   \a\()_hi, [sp, #SLOT * (\t + 7) + 4]
    add_two T_hi, \spare\()_lo, \spare\()_hi    @ + that carry + the word's high half = T1
    adds.w  E_lo, E_lo, T_lo
    adc.w   E_hi, E_hi, T_hi

    on_pairs eor, \spare, \a, \b
    on_pairs bic, \b, \spare, \bc
    on_pairs eor, \b, \b, \a                    @ Maj(a, b, c)
    big_sigma \bc, \a, 28, 34, 39
    add_two \b\()_lo, \bc\()_lo, T_lo
    add_two \b\()_hi, \bc\()_lo, T_hi
    add.w   \b\()_hi, \b\()_hi, \bc\()_hi
.endm

@ Reads four big-endian words at the cursor into P, Q, R and S.
.macro read_words
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   r\i, [cursor, #4 * (\i ^ 1)]
    .endr
    add.w   cursor, cursor, #4 * SLOT
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    rev     r\i, r\i
    .endr
.endm

@ Adds a slot to x, and the one below it to y. Uses T and E.
.macro add_slots x, y, slot
    load    T, sp, \slot
    load    E, sp, (\slot - 1)
    adds.w  \x\()_lo, \x\()_lo, T_lo
    adc.w   \x\()_hi, \x\()_hi, T_hi
    adds.w  \y\()_lo, \y\()_lo, E_lo
    adc.w   \y\()_hi, \y\()_hi, E_hi
.endm

function ntru_m4_sha512_thumb
    push.w  {r0-r2, r4-r11, lr}
    sub.w   sp, sp, #WINDOW
    .set .Lstate, WINDOW                        @ where the arguments are before and after a block
    .set .Lblocks, WINDOW + 4
    .set .Lcount, WINDOW + 8

.Lblock:
    ldr.w   cursor, [sp, #.Lblocks]
    sub.w   sp, sp, #ROUNDS * SLOT
    add.w   r12, sp, #WINDOW
    .rept 4
    read_words
    stm     r12!, {r0-r7}
    .endr
    str.w   cursor, [sp, #ROUNDS * SLOT + .Lblocks]

    mov.w   one, #1
    add.w   cursor, sp, #WINDOW
    ldrd    P_lo, P_hi, [sp, #WINDOW]
.Lexpand:
    .irp t, 0, 4
    expand  (\t + 0), P, Q, R, S
    expand  (\t + 1), Q, R, S, P
    expand  (\t + 2), R, S, P, Q
    expand  (\t + 3), S, P, Q, R
    .endr
    add.w   cursor, cursor, #8 * SLOT
    add.w   T_lo, sp, #WINDOW + (ROUNDS - 16) * SLOT
    cmp.w   cursor, T_lo
    bne.w   .Lexpand
    strd    S_lo, S_hi, [cursor, #15 * SLOT]

    ldr.w   cursor, [sp, #ROUNDS * SLOT + .Lstate]
    ldm     cursor!, {r0-r11}                   @ a, b, c, d, e, f
    strd    Q_lo, Q_hi, [sp, #6 * SLOT]
    strd    R_lo, R_hi, [sp, #5 * SLOT]
    strd    S_lo, S_hi, [sp, #4 * SLOT]
    strd    E_lo, E_hi, [sp, #2 * SLOT]
    mov     E_lo, T_lo
    mov     E_hi, T_hi
    ldm     cursor, {r6-r9}                     @ g, h
    strd    S_lo, S_hi, [sp, #1 * SLOT]
    strd    T_lo, T_hi, [sp, #0 * SLOT]
    on_pairs eor, R, R, Q
    ldr.w   cursor, =ntru_m4_sha512_round_constants
.Lrounds:
    .irp t, 0, 2
    round   (\t + 0), P, Q, R, S
    round   (\t + 1), Q, P, S, R
    .endr
    ldr.w   T_lo, =ntru_m4_sha512_round_constants + ROUNDS * SLOT
    add.w   sp, sp, #4 * SLOT
    cmp.w   cursor, T_lo
    bne.w   .Lrounds

    strd    P_lo, P_hi, [sp, #7 * SLOT]
    strd    E_lo, E_hi, [sp, #3 * SLOT]
    ldr.w   cursor, [sp, #.Lstate]
    .irp top, 7, 3
    ldm     cursor, {r0-r7}
    add_slots P, Q, \top
    add_slots R, S, (\top - 2)
    stm     cursor!, {r0-r7}
    .endr

    ldr.w   r0, [sp, #.Lcount]
    subs    r0, r0, #1
    str     r0, [sp, #.Lcount]
    bne.w   .Lblock
    add     sp, sp, #WINDOW + 12
    pop.w   {r4-r11, pc}
    .ltorg
end_function ntru_m4_sha512_thumb, stack=752
