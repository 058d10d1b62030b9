/* SPDX-License-Identifier: MIT */
@ tmvp_leaf SIZE: the schoolbook product at the end of a chain, under the contract of tmvp.inc.
@
@ Range:  any values; nothing is divided, so all 16 bits stay exact. SIZE is even, 8 to 58.
@ Method: outputs come in strips of eight, one accumulator each. The matrix streams past once per
@         strip, and each of its words meets four words of the vector in eight dual multiplies.
@         That takes all 14 registers, so sp serves as the matrix pointer and the FPU holds the
@         rest.
@ Uses:   r0-r2  three matrix words, in rotation    s0-s28  the vector
@         r3-r5  three vector words, in rotation    s29     where the strip's outputs go
@         r6-r12, lr  accumulators                  s30, s31  the loop's end, the return address

@ In these macros the vector has `words` words, and the strip has `pairs` pairs of outputs. A strip
@ takes words + pairs - 1 steps, because each pair runs one step behind the pair before it.

@ Adds one vector word's share to outputs 2*pair and 2*pair + 1, if this step has one for them.
.macro leaf_pair words, pairs, step, pair, even, odd, aligned, shifted, vector
    .if \pair < \pairs && \step == \pair
    smuad   \even, \shifted, \vector
    smuadx  \odd, \aligned, \vector
    .elseif \pair < \pairs && \step > \pair && \step - \pair < \words
    smlad   \even, \shifted, \vector, \even
    smladx  \odd, \aligned, \vector, \odd
    .endif
.endm

@ Takes in one matrix word and one vector word. age0 to age2 name vector words by their age, and
@ age0 holds the word of age 3 until the new one arrives.
.macro leaf_step words, pairs, step, word, next, previous, age0, age1, age2
    .if \step < \words + \pairs - 1
    .if \step % 2 == 0 && \step + 1 < \words + \pairs - 1
    ldr.n   \word, [sp, #4 * \step + 4]             @ the second of two loads takes one cycle
    ldr.n   \next, [sp, #4 * \step + 8]
    .elseif \step % 2 == 0
    ldr.w   \word, [sp, #4 * \step + 4]
    .endif
    pkhbt   \previous, \word, \previous             @ even outputs straddle two matrix words
    leaf_pair \words, \pairs, \step, 3, r12, lr, \word, \previous, \age0
    leaf_pair \words, \pairs, \step, 2, r10, r11, \word, \previous, \age2
    leaf_pair \words, \pairs, \step, 1, r8, r9, \word, \previous, \age1
    with_fpu_register (\words-1-\step), vmov, \age0
    leaf_pair \words, \pairs, \step, 0, r6, r7, \word, \previous, \age0
    .endif
.endm

@ Packs a pair of outputs and stores it. Pair 0 comes last, and moves r0 past the strip.
.macro leaf_store pairs, pair, even, odd
    .if \pair < \pairs
    pkhbt   \even, \even, \odd, lsl #16
    .if \pair
    str.w   \even, [r0, #4 * \pair]
    .else
    str     \even, [r0], #4 * \pairs
    .endif
    .endif
.endm

@ A strip of one pair has registers to spare, so it loads a matrix word into each of `registers`
@ in one go, and then takes their steps.
.macro narrow_run words, step, previous, registers:vararg
    narrow_loads \words, \step, \registers
    narrow_steps \words, \step, \previous, \registers
.endm

.macro narrow_loads words, step, word, rest:vararg
    .if \step < \words
    ldr.w   \word, [sp, #4 * \step + 4]
    .ifnb \rest
    narrow_loads \words, (\step+1), \rest
    .endif
    .endif
.endm

.macro narrow_steps words, step, previous, word, rest:vararg
    .if \step < \words
    pkhbt   \previous, \word, \previous
    with_fpu_register (\words-1-\step), vmov, r5
    leaf_pair \words, 1, \step, 0, r6, r7, \word, \previous, r5
    .ifnb \rest
    narrow_steps \words, (\step+1), \word, \rest
    .endif
    .endif
.endm

@ Computes and stores the next strip, and leaves r0 just past it.
.macro leaf_strip words, pairs
    ldr.w   r2, [sp]
    .if \pairs == 1
    narrow_run \words, 0, r2, r0, r1, r3, r4, r8, r9, r10, r11, r12, lr
    narrow_run \words, 10, lr, r0, r1, r3, r4, r8, r9, r10, r11, r12, r2
    narrow_run \words, 20, r2, r0, r1, r3, r4, r8, r9, r10, r11, r12, lr
    .else
    .set .Lstep, 0
    .rept (\words + \pairs + 1) / 3
    leaf_step \words, \pairs, .Lstep, r0, r1, r2, r3, r5, r4
    leaf_step \words, \pairs, (.Lstep+1), r1, r2, r0, r4, r3, r5
    leaf_step \words, \pairs, (.Lstep+2), r2, r0, r1, r5, r4, r3
    .set .Lstep, .Lstep + 3
    .endr
    .endif
    vmov    r0, s29
    add.w   sp, sp, #4 * \pairs
    leaf_store \pairs, 3, r12, lr
    leaf_store \pairs, 2, r10, r11
    leaf_store \pairs, 1, r8, r9
    leaf_store \pairs, 0, r6, r7
.endm

@ Defines the routine, and yields .Llost_SIZE and .Lstack_SIZE as tmvp.inc describes.
.macro tmvp_leaf size
    .if \size % 2 || \size < 8 || \size > 58
    .error "a leaf has an even size from 8 to 58"
    .endif
    .set .Lwords, \size / 2
    .set .Llost_\size, 0
    .set .Lstack_\size, 0
    local_function tmvp_\size
    add.w   r1, r0, #.Lwords / 4 * 16
    vmov    s29, r0
    with_fpu_register (.Lwords-1), load_fpu_up_to, r0
    vmov    s30, r1
    vmov    s31, lr
1:  leaf_strip .Lwords, 4
    vmov    s29, r0
    vmov    r1, s30
    cmp.w   r0, r1
    bne.w   1b
    .if .Lwords % 4
    leaf_strip .Lwords, (.Lwords%4)
    .endif
    vmov    r1, s31
    bx      r1
    end_function tmvp_\size
.endm
