/* SPDX-License-Identifier: MIT */
@ A ring's product in little stack and flash, and without the FPU: TMVP-5 with one sub-matrix at a
@ time, over a TMVP-2 that works in place, over one large leaf in loops. Vectors and rows are those
@ of tmvp_split5.inc. tmvp_frugal_ring, at the end, has the contract.
@
@     sp -> the sub-matrix t0 t1 t2 t3 | spill | x | spill | slots | saved registers
@
@ t0 to t3 and x are half blocks. A leaf may write a spill past its output. The saved r2 and r3 hold
@ a packed polynomial's last three coefficients, a byte that says that it is packed, and a counter.

#include "tmvp_frugal_leaf.inc"
#include "tmvp_frugal_matrix.inc"

.set FRUGAL_SAVES, 4 * 13               @ bytes, for r0-r11 and lr

@ Runs the macro `body` at each word of a half block. It finds the slot of r12 at r6 and the
@ sub-matrix at r7, and steps those that it uses.
.macro frugal_pass body
    mov     r6, r12
    mov     r7, sp
    addw    lr, r12, #.Lhalf
    .balign 4
1:  \body
    cmp     r6, lr
    bne     1b
.endm

@ v0 += v1
.macro frugal_sum
    ldr     r1, [r6, #.Lhalf]
    ldr     r0, [r6]
    uadd16  r0, r0, r1
    str     r0, [r6], #4
.endm

@ Takes from each of t0 to t2 the one after it, and undoes frugal_sum.
.macro frugal_differences
    ldr.w   r1, [r7, #.Lhalf]
    ldr.w   r2, [r7, #2 * .Lhalf]
    ldr.w   r3, [r7, #3 * .Lhalf]
    ldr.w   r5, [r6, #.Lhalf]
    ldr     r0, [r7]
    ldr     r4, [r6]
    usub16  r0, r0, r1
    usub16  r1, r1, r2
    usub16  r2, r2, r3
    usub16  r4, r4, r5
    str.w   r2, [r7, #2 * .Lhalf]
    str.w   r1, [r7, #.Lhalf]
    str     r0, [r7], #4
    str     r4, [r6], #4
.endm

@ The two rows are x + t3 and x - t0.
.macro frugal_gather
    ldr.w   r2, [r7, #.Lx]
    ldr.w   r0, [r7, #3 * .Lhalf]
    ldr     r1, [r7], #4
    uadd16  r0, r2, r0
    usub16  r1, r2, r1
    str.w   r1, [r6, #.Lhalf]
    str     r0, [r6], #4
.endm

@ Multiplies the half block at r12 by the matrix that begins with t`matrix`, into sp + `output`.
.macro frugal_product leaf, output, matrix
    add     r0, sp, #\output
    add     r11, sp, #(\matrix + 1) * .Lhalf
    bl      \leaf
.endm

@ Multiplies the slot at r12 by the sub-matrix, with the formula of tmvp_split2.inc. The slot comes
@ with v0 + v1 in the place of v0. Once the first product is in x, the differences leave t3 free for
@ the second, and that leaves t0 for the third.
.macro frugal_split2 leaf
    frugal_product \leaf, .Lx, 1                @ A1 (v0 + v1)
    frugal_pass frugal_differences
    mov     r12, r6
    frugal_product \leaf, (3*.Lhalf), 0         @ (A0 - A1) v1
    subw    r12, r12, #.Lhalf
    frugal_product \leaf, 0, 1                  @ (A1 - A2) v0
    frugal_pass frugal_gather
.endm

@ Makes the nine products in a loop.
.macro tmvp_frugal5 s, leaf
    .set .Lhalf, .Lblock_\s / 2
    .set .Lspill, (.Lhalf + 11) / 12 * 12 - .Lhalf
    .set .Lx, 4 * .Lhalf + .Lspill
    .set .Lroom, .Lx + .Lhalf + .Lspill

    @ The sums of halves are made before the slots, while there are only five.
    mov     r12, r0
    movs    r2, #5
2:  frugal_pass frugal_sum
    addw    r12, r12, #.Lblock_\s
    subs    r2, #1
    bne     2b
    load_times4_mask
    each_position \s, split5_vectors, vector=1

    push_bytes \s, .Lroom
    .set .Lis_packed, .Lframe_\s + 12 + 2
    .set .Lcounter, .Lframe_\s + 12 + 3
    movs    r0, #8
6:  strb    r0, [sp, #.Lcounter]
    adr     r1, .Lfilters
    add     r0, r1, r0, lsl #4
    ldmia   r0, {r5-r8}
    sxth    r4, r5
    add     r2, sp, #.Lblock_\s - 4
    ldrb    r0, [sp, #.Lis_packed]
    cmp     r0, #0
    bne     3f
    frugal_matrix \s, wide
    b       4f
3:  frugal_matrix \s, packed

4:  ldrb    r0, [sp, #.Lcounter]
    argument \s, r12, 0, 0
    cmp     r0, #5
    itt     hs
    subhs   r0, #5
    addwhs  r12, sp, #.Lframe_\s + .Lspare_\s
    movw    r1, #.Lblock_\s
    mla     r12, r0, r1, r12
    frugal_split2 \leaf
    ldrb    r0, [sp, #.Lcounter]
    subs    r0, #1
    bpl     6b
    b       8f
    .balign 4
.Lfilters:
    tmvp5_filters
8:  pop_bytes \s, .Lroom
    load_times4_mask
    make_rows \s, split5_rows
.endm

@ Defines two functions, which follow the AAPCS and set b = a b in Z_q[x]/(x^n - 1), for q = 2^bits:
@
@ void wide(uint16_t b[5 part], const uint16_t a[5 part])
@ void packed(uint16_t b[5 part], const uint8_t a[], uint32_t last)
@
@ In:     word-aligned arrays of any values, with b zero from n on. A packed a may have any address,
@         and nothing past its ends is read. `last` is its coefficient n - 1, below 2^16. A part is
@         a multiple of 8, so that its blocks lie whole bytes apart.
@ Out:    b in [0, q), zero from n on.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. The stack takes six and a half blocks.
@ Timing: no branch or address depends on the data.
.macro tmvp_frugal_ring part, wide, packed, n, bits
    .set .Lgap_top, 5 * \part - \n
    .set .Lbits_top, \bits
    .if \part % 8 || \n % 4 != 1 || .Lgap_top < 0 || .Lgap_top + 3 > \part
    .error "five parts, each a multiple of 8, must just cover an n that is 1 mod 4"
    .elseif \bits < 11 || \bits > 13
    .error "q must be from 2^11 to 2^13"
    .endif
    begin_split top, 5, (5*\part), \part, lost_below=0, ring=1, n=\n, q=(1<<\bits)
    frugal_leaf frugal_strips, \part

    @ Bit 0 of r0 says that a is packed. That is public, so it stays out of the secret registers.
    local_function frugal_ring
    push    {r3-r11, lr}
    and     r4, r0, #1
    strb    r4, [sp, #2]
    subs    r0, r4
    ring_body top, tmvp_frugal5, frugal_strips
    pop     {r3-r11, pc}
    end_function frugal_ring
    .set .Lstack, FRUGAL_SAVES + .Ldeepest_top + FRUGAL_LEAF_SAVES

    function \wide
    b       frugal_ring
    end_function \wide, stack=.Lstack

    .set .Lbytes, ((\n - 1) * \bits + 7) / 8
    function \packed
    mov     r3, r2
    adds    r0, #1
    ldr     r2, [r1, #.Lbytes - 4]
    lsrs    r2, #(\n - 3) * \bits - 8 * (.Lbytes - 4)
    pkhbt   r2, r2, r2, lsl #16 - \bits
    b       frugal_ring
    end_function \packed, stack=.Lstack
.endm
