/* SPDX-License-Identifier: MIT */
@ The base multiplication: schoolbook products mod x^NTT_DEGREE - zeta, for a degree up to 15.
@
@ In:     r0 = blocks of both operands, interleaved word by word. r1 = 2^32 zeta for each block.
@ Out:    the products over 2^32, packed from r0 on. r1 past the zetas.
@ Method: outputs come in strips of four, with 64-bit sums. Each adds its wrapped terms first, is
@         reduced and multiplied by zeta, and then adds the rest.
@ Cache:  above degree 10 the loop is too long for the flash's cache. So every other block takes its
@         strips in reverse, and begins with those that are still cached.
@ Uses:   r0-r2  coefficients of b, in rotation     s0-s29  a and b
@         r3     a coefficient of a                 s30     zeta
@         r4-r11 accumulators                       s31     where the block's outputs go
@         r12    P       lr  -1 / P mod 2^32        stack   the next block, its zeta, the end

@ high = (high, low) / 2^32, at most P/2 more in size than that quotient (Montgomery).
.macro montgomery low, high
    mul     r3, \low, lr
    smlal   \low, \high, r3, r12
.endm

@ Adds the term of a[j], which is in r3, to output k, if there is such an output. The outputs of a
@ strip hand their coefficients of b down from step to step, so only the highest needs a new one.
.macro base_term k, j, low, high, b, ends_strip=0
    .if \k < NTT_DEGREE
    .if \ends_strip || \k == NTT_DEGREE - 1 || \j == NTT_DEGREE - 1
    with_fpu_register (2*((\k+NTT_DEGREE-\j)%NTT_DEGREE)+1), vmov, \b
    .endif
    .if \j == NTT_DEGREE - 1
    smull   \low, \high, r3, \b
    .else
    smlal   \low, \high, r3, \b
    .endif
    .endif
.endm

@ Multiplies the sum of output k by zeta, if a[j] gave the last of its wrapped terms.
.macro base_wrap k, j, low, high
    .if \k < NTT_DEGREE && \j == \k + 1
    montgomery \low, \high
    vmov    r3, s30
    smull   \low, \high, \high, r3
    .endif
.endm

@ Takes a[j] through the strip of outputs from `first` on.
.macro base_step first, j, b0, b1, b2
    .if \j >= 0
    with_fpu_register (2*\j), vmov, r3
    base_term (\first+0), \j, r4, r5, \b0
    base_term (\first+1), \j, r6, r7, \b1
    base_term (\first+2), \j, r8, r9, \b2
    base_term (\first+3), \j, r10, r11, \b0, ends_strip=1
    base_wrap (\first+0), \j, r4, r5
    base_wrap (\first+1), \j, r6, r7
    base_wrap (\first+2), \j, r8, r9
    base_wrap (\first+3), \j, r10, r11
    .endif
.endm

.macro base_store k, low, high
    .if \k < NTT_DEGREE
    montgomery \low, \high
    str.w   \high, [r0, #4 * \k]
    .endif
.endm

@ Computes and stores up to four outputs, from `first` on.
.macro base_strip first
    .set .Lj, NTT_DEGREE - 1
    .rept (NTT_DEGREE + 2) / 3
    base_step \first, .Lj, r0, r1, r2
    base_step \first, (.Lj-1), r1, r2, r0
    base_step \first, (.Lj-2), r2, r0, r1
    .set .Lj, .Lj - 3
    .endr
    vmov    r0, s31
    base_store (\first+0), r4, r5
    base_store (\first+1), r6, r7
    base_store (\first+2), r8, r9
    base_store (\first+3), r10, r11
.endm

@ Places a strip, if the degree has it, under the label 1FIRST. The last strip is label 2 too. A
@ block in reverse, which has Z clear, goes on to `back`.
.macro base_place first, back
    .if \first < NTT_DEGREE
    .if \first + 4 >= NTT_DEGREE
2:
    .endif
1\first:
    base_strip \first
    .if .Lalternates
    bne.w   \back
    .endif
    .endif
.endm

.macro ntt_base name
    .set .Lalternates, NTT_DEGREE > 10
    local_function \name
    add_offset r3, r0, (4*NTT_HALF)
    push.w  {r0, r1, r3, lr}
    load_constant lr, NTT_MINUS_INVERSE
    mov.w   r2, r0
1:  vmov    s31, r0
    vldmia  r1!, {s30}
    with_fpu_register (2*NTT_DEGREE-1), load_fpu_up_to, r2
    str.n   r2, [sp]
    str.n   r1, [sp, #4]
    .if .Lalternates
    tst.w   r1, #4
    bne.w   2f
    .endif
    base_place 0, back=3f
    base_place 4, back=10b
    base_place 8, back=14b
    base_place 12, back=18b
3:  add.w   r0, r0, #4 * NTT_DEGREE
    ldr.n   r3, [sp, #8]
    ldr.n   r1, [sp, #4]
    ldr.n   r2, [sp]
    cmp     r0, r3
    bne.w   1b
    add     sp, #12
    pop     {pc}
    end_function \name
.endm
