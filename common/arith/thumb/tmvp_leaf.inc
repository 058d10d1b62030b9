@ tmvp_leaf SIZE: the schoolbook product at the end of a chain, under the contract of tmvp.inc.
@
@ Range:  any values; nothing is divided, so all 16 bits stay exact. SIZE is even, 8 to 58.
@ Method: outputs come in strips of eight, one accumulator each. The matrix streams past once per
@         strip, and each of its words meets four words of the vector in eight dual multiplies.
@         That takes all 14 registers, so sp serves as the matrix pointer and the FPU holds the rest.
@ Uses:   r0-r2  three matrix words, in rotation    s0-s28  the vector
@         r3-r5  three vector words, in rotation    s29     where the strip's outputs go
@         r6-r12, lr  accumulators                  s30, s31  the loop's end, the return address

@ Adds one vector word's share to outputs 2*pair and 2*pair + 1. Each pair runs a step behind the last.
.macro leaf_pair pair, even, odd, aligned, shifted, vector
    .if \pair < .Lpairs && .Lstep == \pair
    smuad   \even, \shifted, \vector
    smuadx  \odd, \aligned, \vector
    .elseif \pair < .Lpairs && .Lstep > \pair && .Lstep - \pair < .Lwords
    smlad   \even, \shifted, \vector, \even
    smladx  \odd, \aligned, \vector, \odd
    .endif
.endm

@ Takes in one matrix word and one vector word. \age0 to \age2 name vector words by their age.
.macro leaf_step word, next, previous, age0, age1, age2
    .if .Lstep < .Lsteps
    .if .Lstep % 2 == 0 && .Lstep + 1 < .Lsteps
    ldr.n   \word, [sp, #4 * .Lstep + 4]            @ the second of two loads takes one cycle
    ldr.n   \next, [sp, #4 * .Lstep + 8]
    .elseif .Lstep % 2 == 0
    ldr.w   \word, [sp, #4 * .Lstep + 4]
    .endif
    pkhbt   \previous, \word, \previous             @ even outputs straddle two matrix words
    leaf_pair 3, r12, lr, \word, \previous, \age0   @ still the word of age 3
    leaf_pair 2, r10, r11, \word, \previous, \age2
    leaf_pair 1, r8, r9, \word, \previous, \age1
    with_fpu_register (.Lwords-1-.Lstep), vmov, \age0
    leaf_pair 0, r6, r7, \word, \previous, \age0
    .endif
    .set .Lstep, .Lstep + 1
.endm

.macro leaf_store pair, even, odd
    .if \pair < .Lpairs
    pkhbt   \even, \even, \odd, lsl #16
    .if \pair
    str.w   \even, [r0, #4 * \pair]
    .else
    str     \even, [r0], #4 * .Lpairs
    .endif
    .endif
.endm

@ A strip of one pair has registers to spare, so it loads many matrix words in one go.
.macro narrow_steps previous, word, rest:vararg
    .if .Lstep < .Lsteps
    pkhbt   \previous, \word, \previous
    with_fpu_register (.Lwords-1-.Lstep), vmov, r5
    leaf_pair 0, r6, r7, \word, \previous, r5
    .set .Lstep, .Lstep + 1
    .ifnb \rest
    narrow_steps \word, \rest
    .endif
    .endif
.endm

.macro narrow_run previous, words:vararg
    .set .Lahead, .Lstep
    .irp word, \words
    .if .Lahead < .Lsteps
    ldr.w   \word, [sp, #4 * .Lahead + 4]
    .endif
    .set .Lahead, .Lahead + 1
    .endr
    narrow_steps \previous, \words
.endm

@ The next 2*pairs outputs. Leaves r0 just past them.
.macro leaf_strip pairs
    .set .Lpairs, \pairs
    .set .Lsteps, .Lwords + .Lpairs - 1
    .set .Lstep, 0
    ldr.w   r2, [sp]
    .rept (.Lsteps + 2) / 3
    .if .Lpairs == 1
    narrow_run r2, r0, r1, r3, r4, r8, r9, r10, r11, r12, lr
    narrow_run lr, r0, r1, r3, r4, r8, r9, r10, r11, r12, r2
    .else
    leaf_step r0, r1, r2, r3, r5, r4
    leaf_step r1, r2, r0, r4, r3, r5
    leaf_step r2, r0, r1, r5, r4, r3
    .endif
    .endr
    vmov    r0, s29
    add.w   sp, sp, #4 * .Lpairs
    leaf_store 3, r12, lr
    leaf_store 2, r10, r11
    leaf_store 1, r8, r9
    leaf_store 0, r6, r7
.endm

.macro tmvp_leaf size
    .if \size % 2 || \size < 8 || \size > 58
    .error "a leaf has an even size from 8 to 58"
    .endif
    .set .Lwords, \size / 2
    .set .Llost, 0
    .set .Lstack, 0
    local_function tmvp_\size
    add.w   r1, r0, #.Lwords / 4 * 16
    vmov    s29, r0
    with_fpu_register (.Lwords-1), load_fpu_up_to, r0
    vmov    s30, r1
    vmov    s31, lr
1:  leaf_strip 4
    vmov    s29, r0
    vmov    r1, s30
    cmp.w   r0, r1
    bne.w   1b
    .if .Lwords % 4
    leaf_strip (.Lwords%4)
    .endif
    vmov    r1, s31
    bx      r1
    end_function tmvp_\size
.endm
