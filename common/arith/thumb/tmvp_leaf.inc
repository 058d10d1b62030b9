/* SPDX-License-Identifier: MIT */
@ tmvp_leaf SIZE: the schoolbook product at the end of a chain, under the contract of tmvp.inc.
@
@ Range:  any values; nothing is divided, so all 16 bits stay exact. SIZE is even, 8 to 58.
@ Method: outputs come in strips of eight, one accumulator each. The matrix streams past once per
@         strip, and each of its words meets four words of the vector in eight dual multiplies.
@         That takes all 14 registers, so sp serves as the matrix pointer and the FPU holds the
@         rest.
@ Cache:  up to size 44 the loop over the strips fits the flash's cache, and up to 40 the whole leaf
@         stays there from one call to the next. That leaves no room for a second long strip. So
@         one or two odd pairs of outputs take a short loop, and three take a whole strip.
@ Uses:   r1-r3       three matrix words, in rotation    s0-s28    the vector
@         r4, r5, r0  three vector words, in rotation    s29, s30  the output pointer, and its end
@         r6-r12, lr  accumulators                       s31       the return address

@ In these macros the vector has `words` words.

@ Adds a vector word's share to a pair of outputs, or with `starts` begins their sums.
.macro leaf_pair starts, even, odd, aligned, shifted, vector
    .if \starts
    smuad   \even, \shifted, \vector
    smuadx  \odd, \aligned, \vector
    .else
    smlad   \even, \shifted, \vector, \even
    smladx  \odd, \aligned, \vector, \odd
    .endif
.endm

@ Each pair of a strip runs one step behind the pair before it, so a strip takes words + 3 steps.
.macro strip_pair words, step, pair, operands:vararg
    .if \step >= \pair && \step - \pair < \words
    leaf_pair (.Lstrip_starts&&(\step==\pair)), \operands
    .endif
.endm

@ Takes in one matrix word and one vector word. age0 to age2 name vector words by their age, and
@ age0 holds the word of age 3 until the new one arrives. The first three steps find their matrix
@ words in place.
.macro strip_step words, step, word, next, previous, age0, age1, age2
    .if \step < \words + 3
    .if \step == \words + 2 && \step % 2
    ldr.w   \word, [sp, #.Lstrip_matrix + 4 * (\step - 3)]
    .elseif \step >= 3 && \step % 2
    ldr.n   \word, [sp, #.Lstrip_matrix + 4 * (\step - 3)]   @ the second load takes one cycle
    ldr.n   \next, [sp, #.Lstrip_matrix + 4 * (\step - 2)]
    .endif
    pkhbt   \previous, \word, \previous             @ even outputs straddle two matrix words
    strip_pair \words, \step, 3, r12, lr, \word, \previous, \age0
    strip_pair \words, \step, 2, r10, r11, \word, \previous, \age2
    strip_pair \words, \step, 1, r8, r9, \word, \previous, \age1
    with_fpu_register (.Lstrip_vector+\words-1-\step), vmov, \age0
    strip_pair \words, \step, 0, r6, r7, \word, \previous, \age0
    .endif
.endm

@ Sums a strip in the accumulators, from zero if it `starts`. Its first four matrix words come in
@ r0-r3, and the others lie `matrix` bytes above sp. The vector starts at FPU register `vector`.
.macro strip_sums words, matrix=0, vector=0, starts=1
    .set .Lstrip_matrix, \matrix
    .set .Lstrip_vector, \vector
    .set .Lstrip_starts, \starts
    strip_step \words, 0, r1, r2, r0, r4, r0, r5
    .set .Lstep, 1
    .rept (\words + 4) / 3
    strip_step \words, .Lstep, r2, r3, r1, r5, r4, r0
    strip_step \words, (.Lstep+1), r3, r1, r2, r0, r5, r4
    strip_step \words, (.Lstep+2), r1, r2, r3, r4, r0, r5
    .set .Lstep, .Lstep + 3
    .endr
.endm

.macro pack_strip first, second, third, fourth
    pkhbt   \first, r6, r7, lsl #16
    pkhbt   \second, r8, r9, lsl #16
    pkhbt   \third, r10, r11, lsl #16
    pkhbt   \fourth, r12, lr, lsl #16
.endm

@ Computes a strip into r2-r5, and pops the four matrix words that no later strip needs.
.macro leaf_strip words
    pop.w   {r0-r3}
    strip_sums \words
    vmov    r0, r1, s29, s30
    pack_strip r2, r3, r4, r5
.endm

@ Adds a vector word's share to one or two odd pairs. The last pair sums in r8 and r9, and any
@ before it in r6 and r7. r10 keeps the straddling word from one column to the next.
.macro odd_column pairs, starts, new, old, vector
    .if \pairs == 2
    leaf_pair \starts, r6, r7, \old, r10, \vector
    .endif
    pkhbt   r10, \new, \old
    leaf_pair \starts, r8, r9, \new, r10, \vector
.endm

@ Takes two columns, going up the matrix by r1 and down the vector by r0.
.macro odd_columns pairs, starts, new, old
    ldr.w   \new, [r1, #4]
    ldr     r4, [r0, #-4]
    ldr     r12, [r1], #8
    ldr     r5, [r0, #-8]!
    odd_column \pairs, \starts, r12, \old, r4
    odd_column \pairs, 0, \new, r12, r5
.endm

.macro four_odd_columns pairs
    odd_columns \pairs, 0, r3, r2
    odd_columns \pairs, 0, r2, r3
.endm

@ Computes and stores the first one or two pairs of outputs, and pops as many matrix words. r0 comes
@ at the vector's end and r11 at its start. r0 leaves at the second of the pairs that remain.
.macro odd_pairs words, pairs
    addw    r1, sp, #8
    .if \pairs == 1
    ldr.w   r2, [sp, #4]
    ldr     r3, [sp], #4
    ldr     r4, [r0, #-4]!
    odd_column 1, 1, r2, r3, r4
    .else
    pop.w   {r2, r3}
    pkhbt   r10, r3, r2
    odd_columns 2, 1, r2, r3
    .endif

    .if \words <= 13                    @ a small leaf has room in the cache to unroll
    .rept \words / 4
    four_odd_columns \pairs
    .endr
    .else
1:  four_odd_columns \pairs
    cmp     r0, r11
    bne     1b
    .endif

    .if \pairs == 2
    pkhbt   r6, r6, r7, lsl #16
    str     r6, [r0], #4
    .endif
    pkhbt   r8, r8, r9, lsl #16
    str     r8, [r0], #8
.endm

@ Defines the routine, and yields the values that tmvp.inc describes. The output pointer is at a
@ strip's second pair.
.macro tmvp_leaf size
    .if \size % 2 || \size < 8 || \size > 58
    .error "a leaf has an even size from 8 to 58"
    .endif
    .set .Lwords, \size / 2
    .set .Lodd, .Lwords % 4
    .set .Lways_\size, 1
    .set .Llost_\size, 0
    .set .Lstack_\size, 4 * (.Lodd / 3)
    local_function tmvp_\size
    vmov    s31, lr
    .if .Lodd == 0
    add.w   r1, r0, #4
    .else
    mov.w   r11, r0
    .endif
    with_fpu_register (.Lwords-1), load_fpu_up_to, r0
    .if .Lodd == 0
    vmov    s29, s30, r1, r0
    .elseif .Lodd == 3
    vmov    s29, s30, r11, r0
    sub     sp, #4                      @ the first strip starts one pair early,
    cmp     r0, r0                      @ and only that strip finds the carry set
    .else
    vmov    s30, r0
    odd_pairs .Lwords, .Lodd
    vmov    s29, r0
    .endif

1:  leaf_strip .Lwords
    .if .Lodd == 3
    it      lo
    strlo   r2, [r0, #-4]
    .else
    str     r2, [r0, #-4]
    .endif
    str.n   r4, [r0, #4]
    str.n   r5, [r0, #8]
    str     r3, [r0], #16
    vmov    s29, r0
    cmp.n   r0, r1
    blo.w   1b
    vmov    r1, s31
    bx      r1
    end_function tmvp_\size
.endm
