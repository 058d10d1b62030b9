/* SPDX-License-Identifier: MIT */
@ Products in Z_q[x]/(x^n - 1) as Toeplitz matrix-vector products (TMVP), after Paksoy and Cenk.
@ docs/methods.md has the mathematics. A set lists its chain of splits from the leaf up:
@
@     tmvp_leaf  34
@     tmvp_split 3, 102, 34
@     tmvp_ring  5, 510, 102, name, n, q
@
@ Each line makes one routine. Leaves and splits call one another by this contract:
@
@ In:     r0 = v[size], sp = t[2 size]; uint16, word-aligned. T[i][j] = t[size + i - j].
@ Out:    v = 2^lost T v mod 2^16, where `lost` adds up over the splits below.
@         The first half of t has been popped.
@ Uses:   every core and FPU register. Only tmvp_ring saves any.
@ Timing: no branch or address depends on the data.
@
@ For the line after it, each line yields three values under its size: .Llost_SIZE is the bits that
@ its routine loses, .Lstack_SIZE the bytes of stack that it takes, and .Lways_SIZE is 1 for a leaf.

#include "common/base/thumb.inc"
#include "fpu.inc"
#include "tmvp_scales.inc"
#include "tmvp_frame.inc"
#include "tmvp_pairs.inc"
#include "tmvp_leaf.inc"
#include "tmvp_split2.inc"
#include "tmvp_split3.inc"
#include "tmvp_lossless3.inc"
#include "tmvp_split4.inc"
#include "tmvp_split5.inc"
#include "tmvp_split6.inc"
#include "tmvp_fused_rows.inc"
#include "tmvp_fused_strips.inc"
#include "tmvp_pad.inc"
#include "tmvp_frugal.inc"
#include "tmvp_symmetric.inc"

.set TMVP_SPLIT_SAVES, 4 * 2            @ bytes, for r0 and lr
.set TMVP_RING_SAVES, 4 * (3 + 9)       @ for r0-r2, r4-r11 and lr
.set TMVP_FPU_SAVES, 4 * 16             @ for s16-s31

@ Defines the routine that splits `size` coefficients into `ways` blocks of `part`. Here and in
@ tmvp_ring, `products=6` chooses the TMVP-3 that loses no bit. A TMVP-2 over a leaf of 8, 10, 12
@ or 16 has its leaves inline.
.macro tmvp_split ways, size, part, products=0
    begin_split \size, \ways, \size, \part, .Llost_\part, products=\products
    local_function tmvp_\size
    .if \ways == 2 && .Lways_\part == 1 && \part <= 12
    fused_by_rows \size
    .elseif \ways == 2 && .Lways_\part == 1 && \part == 16
    fused_by_strips \size
    .else
    .set .Lspare_\size, TMVP_SPLIT_SAVES
    push.w  {r0, lr}
    tmvp_split\ways \size, tmvp_\part
    add_offset sp, sp, (2*\size)
    bx      r1
    .set .Lstack_\size, TMVP_SPLIT_SAVES + .Ldeepest_\size + .Lstack_\part
    .endif
    end_function tmvp_\size
.endm

@ Defines void name(uint16_t b[], const uint16_t a[]), which follows the AAPCS and sets
@ b = a b in Z_q[x]/(x^n - 1). The arrays have `size` entries, or an even `room` if that is less.
@
@ In:     word-aligned arrays that do not overlap, zero from n on. a below 2^14; b any values.
@ Out:    b in [0, q), zero from n on. n is odd.
.macro tmvp_ring ways, size, part, name, n, q, room=65536, products=0
    .if \size <= \n || \room <= \n
    .error "the chain and the arrays must be longer than n"
    .endif
    begin_split top, \ways, \size, \part, .Llost_\part, 1, \n, \q, \room, \products
    function \name
    push.w  {r4-r11, lr}
    vpush   {s16-s31}
    ring_body top, tmvp_split\ways, tmvp_\part
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    end_function \name, stack=(TMVP_RING_SAVES+TMVP_FPU_SAVES+.Ldeepest_top+.Lstack_\part)
    symmetric_by_default \name
.endm

@ Runs the macro `split` with its extra slots in the frame, and then clears the product's padding.
.macro ring_body s, split, child
    .if .Lq_\s << .Llost_\s > 1 << 16
    .error "the chain loses more bits than q can spare"
    .endif
    push.w  {r0-r2}
    .set .Lextra, .Lproducts_\s - .Lkept_\s
    push_blocks \s, .Lextra
    .set .Lspare_\s, -.Lframe_\s
    .if .Lkept_\s < .Lways_\s
    pad_last_block \s, 0, 0
    .endif
    \split  \s, \child
    .if .Lkept_\s < .Lways_\s
    mov     r1, sp
    argument \s, r4, 0, (.Lkept_\s*.Lblock_\s)
    add_offset r2, r4, (.Llength_\s%.Lblock_\s)
    copy_up_to_r2
    .endif
    pop_blocks \s, .Lextra

    pop     {r0-r2}
    add_offset r1, r0, .Llength_\s
    add_offset r0, r0, (2*.Ln_\s)
    movs    r2, #0
1:  strh    r2, [r0], #2
    cmp     r0, r1
    bne     1b
.endm
