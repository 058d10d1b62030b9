/* SPDX-License-Identifier: MIT */
@ Toeplitz products of small digits, several to a word. A 32 x 32 bit multiplication then does 16
@ products of bytes, or 64 of nibbles, as long as no lane overflows.
@
@ Each macro defines a function:
@
@ void name(uint32_t r[words + 5], const uint32_t t[2 words], const uint32_t v[words])
@
@ In:     digits below the modulus; T[i][j] = t[digits in v + i - j]. r overlaps neither input.
@         A leaf also reads up to four words after t, whose values do not matter.
@ Out:    r = T v, then five words of no meaning.
@             mod2   nibbles, reduced. Only for leaves.
@             mod8   bytes, right in their low three bits
@             bits   the same. Only for leaves. It is mod8 with v below 2, which folds less often.
@             even   mod2 or mod8, whichever the operands are, but not reduced. Only for loops.
@             mod3   signed bytes: [0, 30] from a leaf, [-30, 60] after one split, and [-60, 120]
@                    after two
@             exact  bytes, plus 128. Only for leaves. Its digits are -1, 0 and 1, and a word is the
@                    plain sum of its digits times 256^i.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU.
@ Stack:  48 bytes in a leaf; in a split, 48 bytes and twice the size of v, besides its parts'.
@ Timing: no branch or address depends on the data.

#include "common/base/thumb.inc"

@ Each modulus has these constants and macros, after its name:
@
@     SIGNED                  says whether its digits may be negative.
@     FIRST_ROWS, ROWS        say how many rows a lane can take from zero, and after a fold.
@     fold                    shrinks the lanes of a sum, and keeps their residues.
@     add, sub                work on reduced digits. They need r12 as `prepare` left it, and lr.
@     gather_add, gather_sub  work on products, and do not reduce.

.set mod2_SIGNED, 0
.set mod2_FIRST_ROWS, 1                 @ 8 products a row
.set mod2_ROWS, 1

.macro mod2_fold x, temporary
    and.w   \x, \x, #0x11111111
.endm

.set mod8_SIGNED, 0
.set mod8_FIRST_ROWS, 1                 @ 4 * 49 a row
.set mod8_ROWS, 1

.macro mod8_fold x, temporary
    and.w   \x, \x, #0x07070707
.endm

.macro mod8_prepare
.endm

.macro mod8_add result, x, y
    uadd8   \result, \x, \y
    mod8_fold \result
.endm

.macro mod8_sub result, x, y
    usub8   \result, \x, \y
    mod8_fold \result
.endm

.set bits_SIGNED, 0
.set bits_FIRST_ROWS, 9                 @ 4 * 7 a row
.set bits_ROWS, 8

.macro bits_fold x, temporary
    mod8_fold \x
.endm

.set even_SIGNED, 0
.set even_ROWS, 1

.macro even_fold x, temporary           @ it leaves room for 8 in a nibble, and for 196 in a byte
    and.w   \x, \x, #0x17171717
.endm

.set mod3_SIGNED, 0
.set mod3_FIRST_ROWS, 15                @ 4 * 4 a row
.set mod3_ROWS, 14

.macro mod3_fold x, temporary           @ 16 = 1 mod 3, so add the nibbles: at most 30
    and.w   \temporary, \x, #0xf0f0f0f0
    sub.w   \x, \x, \temporary
    add.w   \x, \x, \temporary, lsr #4
.endm

.macro mod3_prepare
    mov.w   r12, #0x03030303
.endm

.macro mod3_add result, x, y
    uadd8   \result, \x, \y
    usub8   lr, \result, r12
    sel     \result, lr, \result
.endm

.macro mod3_sub result, x, y
    usub8   \result, \x, \y
    qadd8   lr, \result, r12            @ unlike uadd8, it keeps the flags for sel
    sel     \result, \result, lr
.endm

.set exact_SIGNED, 1
.set exact_FIRST_ROWS, 31               @ 4 a row, either way; a leaf has no more rows than this
.set exact_ROWS, 0

.macro exact_fold x, temporary          @ an exact sum cannot shrink
.endm

.irp modulus, mod3, mod8
.macro \modulus\()_gather_add result, x, y
    uadd8   \result, \x, \y
.endm
.macro \modulus\()_gather_sub result, x, y
    usub8   \result, \x, \y
.endm
.endr

#include "packed_leaf.inc"
#include "packed_matrix.inc"

@ Defines a TMVP-2, as in tmvp_split2.inc, whose three products the function `part` makes. The frame
@ holds three blocks of differences, and the vectors' sum.
.macro packed_split name, modulus, words, part
    .set .Lblock, 2 * (\words)
    function \name
    push.w  {r0-r2, r4-r11, lr}
    subw    sp, sp, #4 * .Lblock
    addw    r0, sp, #0
    addw    r3, sp, #.Lblock
    \modulus\()_prepare
1:  ldr.w   r5, [r1, #.Lblock]
    ldr.w   r6, [r1, #2 * .Lblock]
    ldr.w   r7, [r1, #3 * .Lblock]
    ldr.w   r9, [r2, #.Lblock]
    ldr     r4, [r1], #4
    ldr     r8, [r2], #4
    \modulus\()_sub r4, r4, r5
    \modulus\()_sub r5, r5, r6
    \modulus\()_sub r6, r6, r7
    \modulus\()_add r8, r8, r9
    str.w   r8, [r0, #3 * .Lblock]
    str.w   r6, [r0, #2 * .Lblock]
    str.w   r5, [r0, #.Lblock]
    str     r4, [r0], #4
    cmp     r0, r3
    bne     1b

    mov     r5, r1                      @ t and v, each one block on
    mov     r6, r2
    ldr.w   r4, [sp, #4 * .Lblock]
    mov     r0, r4
    mov     r1, sp
    bl      \part                       @ (A0 - A1) v1
    addw    r0, r4, #.Lblock
    addw    r1, sp, #.Lblock
    subw    r2, r6, #.Lblock
    bl      \part                       @ (A1 - A2) v0
    mov     r0, sp
    mov     r1, r5
    addw    r2, sp, #3 * .Lblock
    bl      \part                       @ A1 (v0 + v1)

    addw    r0, sp, #0
    addw    r5, sp, #.Lblock
1:  ldr     r1, [r0], #4
    ldr.w   r2, [r4]
    ldr.w   r3, [r4, #.Lblock]
    \modulus\()_gather_add r2, r1, r2
    \modulus\()_gather_sub r3, r1, r3
    str.w   r3, [r4, #.Lblock]
    str     r2, [r4], #4
    cmp     r0, r5
    bne     1b
    addw    sp, sp, #4 * .Lblock + 12
    pop     {r4-r11, pc}
    end_function \name, stack=(48+4*.Lblock)
.endm
