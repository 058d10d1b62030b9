/* SPDX-License-Identifier: MIT */
@ Products of two symmetric polynomials, a(x) = a(1/x), in little over half the time.
@
@ Their matrix is symmetric, and their vector reads the same backwards. So a k-way split whose
@ points come in pairs, p and 1/p, makes only k products: that at 1/p is the one at p backwards.
@ For odd k, the product at 1 or -1 is symmetric again. These lines come before a tmvp_ring:
@
@     tmvp_symmetric_split 102, 34
@     tmvp_symmetric_ring  5, 510, 102, name, n, q
@
@ The parts go to the routines of tmvp.inc's lines, and registers and timing are as there.

#include "tmvp_symmetric3.inc"
#include "tmvp_symmetric5.inc"
#include "tmvp_symmetric6.inc"

@ Makes the products of a split. One goes to a symmetric split of the part, if there is one.
.macro symmetric_products s, ways, part
    .set .Llost_\s, .Llost_\part + SYMMETRIC\ways\()_LOST
    .ifdef .Lways_symmetric_\part
    symmetric\ways\()_products \s, tmvp_\part, tmvp_symmetric_\part
    .else
    symmetric\ways\()_products \s, tmvp_\part, tmvp_\part
    .endif
.endm

@ Defines a symmetric TMVP-3, under the contract of tmvp.inc. It follows the line for the general
@ TMVP-3 of its size, loses as many bits, and takes less stack.
.macro tmvp_symmetric_split size, part
    .if .Lways_\size != 3 || .Lproducts_\size != 5
    .error "the general split of this size must have three ways too, and five products"
    .endif
    begin_split symmetric_\size, 3, \size, \part, .Llost_\part
    local_function tmvp_symmetric_\size
    push.w  {r0, lr}
    symmetric_products symmetric_\size, 3, \part
    pop.w   {r0, r1}
    symmetric3_rows symmetric_\size
    add_offset sp, sp, (2*\size)
    bx      r1
    end_function tmvp_symmetric_\size
.endm

@ Clears the halfwords from r1 up to r2.
.macro clear_halves
    movs    r3, #0
1:  strh    r3, [r1], #2
    cmp     r1, r2
    blo     1b
.endm

@ Takes b[0] Phi from the polynomial at r0, which leaves coefficients 1 to n - 1 to read the same
@ backwards. Then moves them up by `shift`, to the middle of the vector.
.macro centre_vector n, shift
    ldrh    r3, [r0]
    add_offset r1, r0, (2*\n)
    pkhbt   r3, r3, r3, lsl #16
    adds    r2, r0, #2
    .balign 4
1:  ldr     r5, [r1, #-4]
    ldr     r4, [r1, #-8]!
    usub16  r5, r5, r3
    usub16  r4, r4, r3
    str.w   r5, [r1, #2 * \shift + 4]
    str.w   r4, [r1, #2 * \shift]
    cmp     r1, r2
    bne     1b
    mov     r1, r0
    adds    r2, #2 * \shift
    clear_halves
.endm

@ Moves the product back down, divides it by the power of two that the chain has gathered, and
@ reduces it mod q.
.macro place_product s, shift
    movw    r3, #.Lq_\s - 1
    movt    r3, #.Lq_\s - 1
    add_offset r1, r0, (2*.Ln_\s-2)
    add_offset r2, r0, (.Lways_\s*.Lblock_\s)
    .balign 4
1:  ldr.w   r5, [r0, #2 * \shift + 4]
    ldr.w   r4, [r0, #2 * \shift]
    and.w   r5, r3, r5, lsr #.Llost_\s
    and.w   r4, r3, r4, lsr #.Llost_\s
    str.w   r5, [r0, #4]
    str     r4, [r0], #8
    cmp     r0, r1
    bne     1b
    ldrh    r4, [r0, #2 * \shift]
    and.w   r4, r3, r4, lsr #.Llost_\s
    strh    r4, [r1], #2
    clear_halves
.endm

@ Defines void name_symmetric(uint16_t b[size], const uint16_t a[size]), which follows the AAPCS
@ and sets b = a (b - b[0] Phi) in Z_q[x]/(x^n - 1), where Phi = 1 + x + ... + x^(n-1).
@
@ In:     as for tmvp_ring, and both symmetric. n = 1 mod 4.
@ Out:    b in [0, q), zero from n on.
.macro tmvp_symmetric_ring ways, size, part, name, n, q, room=65536
    .if \size <= \n || \size > \room || \n % 4 != 1
    .error "the chain must be longer than n, and no longer than the arrays, and n must be 1 mod 4"
    .endif
    begin_split symmetric, \ways, \size, \part, .Llost_\part, ring=1, n=\n, q=\q
    function \name\()_symmetric
    push.w  {r4-r11, lr}
    vpush   {s16-s31}
    push.w  {r0-r2}
    centre_vector \n, ((\size-\n-1)/2)
    symmetric_products symmetric, \ways, \part
    ldr     r0, [sp]
    symmetric\ways\()_rows symmetric
    pop     {r0-r2}
    place_product symmetric, ((\size-\n-1)/2)
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    .set .Lbelow, .Ldeepest_symmetric + .Lstack_\part
    end_function \name\()_symmetric, stack=(TMVP_RING_SAVES+TMVP_FPU_SAVES+.Lbelow)
    .if \q << .Llost_symmetric > 1 << 16
    .error "the chain loses more bits than q can spare"
    .endif
.endm

@ Without such a line, the general product serves as name_symmetric.
.macro symmetric_by_default name
    .ifndef .Lways_symmetric
    function \name\()_symmetric
    b.w     \name
    end_function \name\()_symmetric, stack=0
    .endif
.endm
