@ Products in Z_q[x]/(x^n - 1) as Toeplitz matrix-vector products (TMVP), after Paksoy and Cenk.
@ docs/methods.md has the mathematics. A set lists its chain of splits from the leaf up:
@
@     tmvp_leaf  46
@     tmvp_split 3, 138, 46
@     tmvp_ring  5, 690, 138, name, n, q
@
@ Each line makes one routine. Leaves and splits call one another by this contract:
@
@ In:     r0 = v[size], sp = t[2 size]; uint16, word-aligned. T[i][j] = t[size + i - j].
@ Out:    v = 2^lost T v mod 2^16, where `lost` adds up over the splits below.
@         The first half of t has been popped.
@ Uses:   every core and FPU register. Only tmvp_ring saves any.
@ Timing: no branch or address depends on the data.

#include "common/base/thumb.inc"
#include "fpu.inc"
#include "tmvp_scales.inc"
#include "tmvp_frame.inc"
#include "tmvp_pairs.inc"
#include "tmvp_leaf.inc"
#include "tmvp_split2.inc"
#include "tmvp_split3.inc"
#include "tmvp_split4.inc"
#include "tmvp_split5.inc"
#include "tmvp_frugal.inc"

.macro only_in_ring
    .if !.Lring
    .error "this split can only begin a chain"
    .endif
.endm

.macro split_body kind, ways, size, part, saved
    .if \ways * \part != \size
    .error "the parts do not add up to the size"
    .endif
    .set .Lways, \ways
    .set .Lblock, 2 * \part
    .set .Llost, .Llost + TMVP\ways\()_LOST
    .set .Lframe, 0
    .set .Ldeepest, 0
    .if .Lring
    push_blocks (\ways-1)
    .set .Lspare, -.Lframe
    tmvp_\kind\ways tmvp_\part
    pop_blocks (\ways-1)
    .else
    .set .Lspare, \saved
    tmvp_\kind\ways tmvp_\part
    .endif
    .set .Lstack, .Lstack + .Ldeepest + \saved
.endm

.macro tmvp_split ways, size, part
    .set .Lring, 0
    local_function tmvp_\size
    push.w  {r0, lr}
    split_body split, \ways, \size, \part, 8
    add_offset sp, sp, (2*\size)
    bx      r1
    end_function tmvp_\size
.endm

@ void name(uint16_t b[size], const uint16_t a[size]): b = a b in Z_q[x]/(x^n - 1), by the AAPCS.
@
@ In:     word-aligned arrays that do not overlap, zero from n on. a below 2^14; b any values.
@ Out:    b in [0, q), zero from n on. n is odd.
.macro tmvp_ring ways, size, part, name, n, q
    ring_function split, 1, \ways, \size, \part, \name, \n, \q
.endm

@ The same by tmvp_frugal.inc, which is a whole chain in itself.
.macro tmvp_frugal_ring size, part, name, n, q
    .set .Llost, 0
    .set .Lstack, 0
    ring_function frugal, 0, 5, \size, \part, \name, \n, \q
.endm

.macro ring_function kind, fpu, ways, size, part, name, n, q
    .set .Lring, \n
    .set .Lq, \q
    function \name
    push.w  {r4-r11, lr}
    .if \fpu
    vpush   {s16-s31}
    .endif
    push.w  {r0-r2}
    split_body \kind, \ways, \size, \part, (48+64*\fpu)
    .if \q << .Llost > 1 << 16
    .error "the chain loses more bits than q can spare"
    .endif

    pop     {r0-r2}
    add_offset r1, r0, (2*\size)
    add_offset r0, r0, (2*\n)
    movs    r2, #0
1:  strh    r2, [r0], #2
    cmp     r0, r1
    bne     1b
    .if \fpu
    vpop    {s16-s31}
    .endif
    pop     {r4-r11, pc}
    end_function \name, stack=.Lstack
.endm
