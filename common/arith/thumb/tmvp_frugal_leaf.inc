/* SPDX-License-Identifier: MIT */
@ The schoolbook leaf of tmvp_frugal.inc: strips of six outputs, each a loop over the vector.
@
@ In:     r12 = v[size], r11 = t + size, r0 = the output; word-aligned, any values.
@ Out:    T v mod 2^16, with T[i][j] = t[size + i - j]. The last strip is whole, so it may read and
@         write four entries too many. No other strip may overwrite an input.
@ Uses:   r0-r2   three matrix words, in rotation      r11  the matrix pointer, going down
@         r3, r10 two vector words, in turn            r12  the vector pointer, which it restores
@         r4-r9   accumulators                         lr   the vector's end

.set FRUGAL_LEAF_SAVES, 4 * 3           @ bytes

@ Multiplies three matrix words by the next vector word. Even outputs take that word's low half and
@ the high half of the word before it, which is 0 in the step that `starts` the sums.
.macro frugal_step new, middle, old, word, previous, starts=0
    ldr     \new, [r11], #-4
    ldr     \word, [r12], #4
    .if \starts
    uxth.w  \previous, \word
    .else
    pkhbt   \previous, \word, \previous
    .endif
    leaf_pair \starts, r4, r5, \word, \previous, \new
    leaf_pair \starts, r6, r7, \word, \previous, \middle
    leaf_pair \starts, r8, r9, \word, \previous, \old
.endm

@ The registers of a step come round again after six. This passes them to a macro, step by step.
.macro frugal_turn each
    \each   0, r0, r2, r1, r3, r10
    \each   1, r1, r0, r2, r10, r3
    \each   2, r2, r1, r0, r3, r10
    \each   3, r0, r2, r1, r10, r3
    \each   4, r1, r0, r2, r3, r10
    \each   5, r2, r1, r0, r10, r3
.endm

@ A strip begins at the step that lets it end with a turn, and enters the loop after that step.
@ If that would be at the turn's last step, a copy of it saves two branches.
.macro frugal_first_step step, new, middle, old, word, previous
    .if \step == .Lfirst_step
    ldr.w   \middle, [r11, #4]
    ldr.w   \old, [r11, #8]
    frugal_step \new, \middle, \old, \word, \previous, starts=1
    .if \step < 4
    b       5f
    .endif
    .elseif \step == 5 && .Lfirst_step == 4
    frugal_step \new, \middle, \old, \word, \previous
    .endif
.endm

.macro frugal_later_step step, registers:vararg
    .if \step == .Lfirst_step + 1
5:
    .endif
    frugal_step \registers
.endm

@ Defines the leaf for a vector of so many bytes, a multiple of 4 from 28 on.
.macro frugal_leaf name, bytes
    .set .Lfirst_step, 5 - (\bytes / 4 - 1) % 6
    local_function \name
    sub     r0, r0, r11
    add     r0, #\bytes                 @ how far a strip's outputs lie from where its r11 ends
    addw    r1, r11, #\bytes            @ no strip's r11 starts this high
    push.w  {r0, r1, lr}
    addw    lr, r12, #\bytes
3:  frugal_turn frugal_first_step
    .balign 4
4:  frugal_turn frugal_later_step
    cmp     r12, lr
    bne     4b
    ldr.w   r0, [r11]
    ldr.w   r3, [sp]
    smlatt  r4, r0, r10, r4
    smlatt  r6, r2, r10, r6
    smlatt  r8, r1, r10, r8
    pkhbt   r4, r4, r5, lsl #16
    pkhbt   r6, r6, r7, lsl #16
    pkhbt   r0, r8, r9, lsl #16
    add     r3, r11
    subw    r12, r12, #\bytes
    addw    r11, r11, #\bytes + 12
    ldr     r1, [sp, #4]
    str     r4, [r3]
    str     r6, [r3, #4]
    str     r0, [r3, #8]
    cmp     r11, r1
    blo     3b
    pop     {r0, r1, pc}
    end_function \name
.endm
