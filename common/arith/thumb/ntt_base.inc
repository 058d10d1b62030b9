@ The base multiplication: schoolbook products mod x^NTT_DEGREE - zeta, for a degree up to 15.
@
@ In:     r0 = blocks of both operands, interleaved word by word. r1 = 2^32 zeta for each block.
@ Out:    the products over 2^32, packed from r0 on. r1 past the zetas.
@ Method: outputs come in strips of four, with 64-bit sums. Each adds its wrapped terms first, is
@         reduced and multiplied by zeta, and then adds the rest.
@ Uses:   r0-r2  coefficients of b, in rotation     s0-s29  a and b
@         r3     a coefficient of a                 s30     zeta
@         r4-r11 accumulators                       s31     where the block's outputs go
@         r12    P       lr  -1 / P mod 2^32        stack   the next block, its zeta, the end

@ high = (high, low) / 2^32, at most P/2 more in size than that quotient (Montgomery).
.macro montgomery low, high
    mul     r3, \low, lr
    smlal   \low, \high, r3, r12
.endm

.macro fetch_b register, output
    with_fpu_register (2*((.Lfirst+\output+NTT_DEGREE-.Lj)%NTT_DEGREE)+1), vmov, \register
.endm

@ The term of a[j] in one output of the strip. Only the last output needs a new coefficient of b.
.macro base_term output, low, high, b
    .if \output < .Loutputs
    .if \output == .Loutputs - 1 || .Lj == NTT_DEGREE - 1
    fetch_b \b, \output
    .endif
    .if .Lj == NTT_DEGREE - 1
    smull   \low, \high, r3, \b
    .else
    smlal   \low, \high, r3, \b
    .endif
    .endif
.endm

.macro base_wrap output, low, high
    .if \output < .Loutputs && .Lj == .Lfirst + \output + 1
    montgomery \low, \high
    vmov    r3, s30
    smull   \low, \high, \high, r3
    .endif
.endm

.macro base_step b0, b1, b2
    .if .Lj >= 0
    with_fpu_register (2*.Lj), vmov, r3
    base_term 0, r4, r5, \b0
    base_term 1, r6, r7, \b1
    base_term 2, r8, r9, \b2
    base_term 3, r10, r11, \b0
    base_wrap 0, r4, r5
    base_wrap 1, r6, r7
    base_wrap 2, r8, r9
    base_wrap 3, r10, r11
    .endif
    .set .Lj, .Lj - 1
.endm

.macro base_store output, low, high
    .if \output < .Loutputs
    montgomery \low, \high
    str.w   \high, [r0, #4 * (.Lfirst + \output)]
    .endif
.endm

.macro base_strip
    .set .Loutputs, NTT_DEGREE - .Lfirst
    .if .Loutputs > 4
    .set .Loutputs, 4
    .endif
    .set .Lj, NTT_DEGREE - 1
    .rept (NTT_DEGREE + 2) / 3
    base_step r0, r1, r2
    base_step r1, r2, r0
    base_step r2, r0, r1
    .endr
    vmov    r0, s31
    base_store 0, r4, r5
    base_store 1, r6, r7
    base_store 2, r8, r9
    base_store 3, r10, r11
    .set .Lfirst, .Lfirst + 4
.endm

.macro ntt_base name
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
    .set .Lfirst, 0
    .rept (NTT_DEGREE + 3) / 4
    base_strip
    .endr
    add.w   r0, r0, #4 * NTT_DEGREE
    ldr.n   r3, [sp, #8]
    ldr.n   r1, [sp, #4]
    ldr.n   r2, [sp]
    cmp     r0, r3
    bne.w   1b
    add     sp, #12
    pop     {pc}
    end_function \name
.endm
