/* SPDX-License-Identifier: MIT */
@ ntru_m4_sha256_thumb: the SHA-256 core of sha256.h (FIPS 180-4, 6.2.2).
@
@ In:     r0 = state[8], word-aligned; r1 = blocks, at any alignment; r2 = count > 0.
@ Frame:  the 64 words of the schedule. The rounds release them as they go.
@ Sums:   with a factor of one, UMAAL adds three words. Ch and Maj each enter as two such words,
@         which have no bit in common.
@ Flash:  each of the two loops stays within 992 bytes, which the instruction cache holds.
@ Uses:   r0-r3, r12, flags. No FPU. 304 bytes of stack.
@ Timing: no branch or address depends on the data. Instructions in the loops are all wide, so that
@         none straddles a word.

#include "common/base/thumb.inc"

#define ROUNDS 64
#define WORD 4

@ r0-r7 hold the last eight words of the schedule, and then the working variables.
x       .req r8
y       .req r9
u       .req r10
v       .req r11
one     .req r12
cursor  .req lr

@ total += p + q. Destroys p.
.macro add_two total, p, q
    umaal   \total, \p, \q, one
.endm

@ result = ROTR^i(w) ^ ROTR^j(w) ^ SHR^k(w).
.macro small_sigma result, w, i, j, k
    lsr.w   \result, \w, #\k
    eor     \result, \result, \w, ror #\i
    eor     \result, \result, \w, ror #\j
.endm

@ total += ROTR^i(w) ^ ROTR^j(w) ^ ROTR^k(w). Uses x.
.macro add_big_sigma total, w, i, j, k
    eor     x, \w, \w, ror #\j - \i
    eor     x, x, \w, ror #\k - \i
    add     \total, \total, x, ror #\i
.endm

@ w0 = word t + 16, counting from the cursor. Each wN is the word N before that one. w15 is loaded
@ here, and w1 is stored after it, for free.
.macro expand t, w16, w15, w7, w2, w1, w0
    ldr.w   \w15, [cursor, #WORD * (\t + 1)]
    str.w   \w1, [cursor, #WORD * (\t + 15)]
    small_sigma \w0, \w15, 7, 18, 3
    small_sigma x, \w2, 17, 19, 10
    add_two \w0, x, \w16
    add.w   \w0, \w0, \w7
.endm

@ h += Ch(e, f, g) + Sigma1(e).
.macro add_choice e, f, g, h
    and.w   x, \e, \f
    bic.w   y, \g, \e
    add_two \h, x, y
    add_big_sigma \h, \e, 6, 11, 25
.endm

@ Ends a round in which h has become T1. It makes d the new e, and h the new a.
.macro end_round a, b, c, d, h
    add.w   \d, \d, \h
    eor.w   y, \b, \c
    and.w   x, \a, y
    bic.w   y, \b, y
    add_two \h, x, y
    add_big_sigma \h, \a, 2, 13, 22
.endm

@ Does rounds t and t + 1. Their words are counted from sp. The cursor moves past their constants.
.macro two_rounds t, a, b, c, d, e, f, g, h
    add_choice \e, \f, \g, \h
    ldr.w   x, [sp, #WORD * \t]
    ldr.w   u, [sp, #WORD * (\t + 1)]
    ldr.w   v, [cursor, #WORD]
    ldr     y, [cursor], #2 * WORD
    add_two \h, x, y
    end_round \a, \b, \c, \d, \h
    add_choice \d, \e, \f, \g
    add_two \g, u, v
    end_round \h, \a, \b, \c, \g
.endm

@ Reads eight big-endian words at the cursor.
.macro read_words
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   r\i, [cursor, #WORD * \i]
    .endr
    add.w   cursor, cursor, #8 * WORD
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    rev     r\i, r\i
    .endr
.endm

@ Adds the next four words at the cursor.
.macro add_state a, b, c, d
    ldm     cursor!, {x, y, u, v}
    add     \a, \a, x
    add     \b, \b, y
    add     \c, \c, u
    add     \d, \d, v
.endm

function ntru_m4_sha256_thumb
    push.w  {r0-r2, r4-r11, lr}
    .set .Lstate, 0                     @ where the arguments are before and after a block
    .set .Lblocks, 4
    .set .Lcount, 8
    mov.w   one, #1

.Lblock:
    ldr.w   cursor, [sp, #.Lblocks]
    sub.w   sp, sp, #(ROUNDS - 8) * WORD
    read_words
    push.w  {r0-r7}
    mov     u, r0
    add     x, sp, #8 * WORD
    read_words
    stm     x, {r0-r6}
    str.w   cursor, [sp, #ROUNDS * WORD + .Lblocks]

    mov     cursor, sp
.Lexpand:
    .irp t, 0, 8
    expand  (\t + 0), u, v, r1, r6, r7, r0
    expand  (\t + 1), v, u, r2, r7, r0, r1
    expand  (\t + 2), u, v, r3, r0, r1, r2
    expand  (\t + 3), v, u, r4, r1, r2, r3
    expand  (\t + 4), u, v, r5, r2, r3, r4
    expand  (\t + 5), v, u, r6, r3, r4, r5
    expand  (\t + 6), u, v, r7, r4, r5, r6
    expand  (\t + 7), v, u, r0, r5, r6, r7
    .endr
    add.w   cursor, cursor, #16 * WORD
    add.w   x, sp, #(ROUNDS - 16) * WORD
    cmp.w   cursor, x
    bne.w   .Lexpand

    ldr.w   x, [sp, #ROUNDS * WORD + .Lstate]
    ldr.w   cursor, =ntru_m4_sha256_round_constants
    str.w   r7, [sp, #(ROUNDS - 1) * WORD]
    ldm     x, {r0-r7}
.Lrounds:
    two_rounds 0, r0, r1, r2, r3, r4, r5, r6, r7
    two_rounds 2, r6, r7, r0, r1, r2, r3, r4, r5
    two_rounds 4, r4, r5, r6, r7, r0, r1, r2, r3
    two_rounds 6, r2, r3, r4, r5, r6, r7, r0, r1
    ldr.w   x, =ntru_m4_sha256_round_constants + ROUNDS * WORD
    add.w   sp, sp, #8 * WORD
    cmp.w   cursor, x
    bne.w   .Lrounds

    ldr.w   cursor, [sp, #.Lstate]
    add_state r0, r1, r2, r3
    add_state r4, r5, r6, r7
    stmdb   cursor, {r0-r7}

    ldr     r0, [sp, #.Lcount]
    subs    r0, r0, #1
    str     r0, [sp, #.Lcount]
    bne.w   .Lblock
    add     sp, sp, #12
    pop.w   {r4-r11, pc}
    .ltorg
end_function ntru_m4_sha256_thumb, stack=304
