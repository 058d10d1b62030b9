@ Exact products of a polynomial and a ternary one, by an incomplete NTT mod a prime P.
@
@ Both have fewer than NTT_HALF coefficients, so the first layer of a transform of twice that length
@ would only copy them. It is skipped: the product is computed mod x^NTT_HALF - 1, then in the same
@ memory mod x^NTT_HALF + 1, and ntt_fold joins the two.
@
@ gen_table/ntt writes each plan, which sets the NTT_ constants and lists the passes and twiddles.
@ It has followed the worst case of every value through these macros, so change both together.
@
@ void name(uint16_t out[NTT_HALF], int32_t work[2 NTT_HALF], const uint16_t a[NTT_HALF],
@           const int8_t t[NTT_HALF])
@
@ In:     a in [0, q), t in [-1, 1], both zero from n on. work is word-aligned.
@ Out:    out = a t mod 2^16. It may lie in the second half of work.
@ Uses:   r0-r3, r12, s0-s15, flags. Saves r4-r11 and s16-s31, in 136 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "common/base/thumb.inc"
#include "fpu.inc"
#include "ntt_butterfly.inc"
#include "ntt_column.inc"
#include "ntt_middle.inc"
#include "ntt_edge.inc"
#include "ntt_base.inc"

@ Makes the middle passes. Forwards, both operands go as one of twice the width. Each inverse pass
@ takes one bit of `reduce`.
.macro ntt_passes width, reduce, radix, rest:vararg
    .set .Lrow, \width / \radix
    .irp level, 1, 2, 3, 4
    .if \level == .Llevels + 1
    ntt_middle ntt_forward_\level, forward, \radix, (2*.Lrow), (2*NTT_HALF)
    ntt_middle ntt_inverse_\level, inverse, \radix, .Lrow, NTT_HALF, (\reduce&1)
    .endif
    .endr
    .set .Llevels, .Llevels + 1
    .ifnb \rest
    ntt_passes (\width/\radix), (\reduce>>1), \rest
    .endif
.endm

.macro ntt_run pass, level=0
    .if \level <= .Llevels
    ldr     r0, [sp, #4]
    bl      \pass
    .endif
.endm

@ `table` holds the twiddles in the order of their use.
.macro ntt_half name, negacyclic, edge, table
    .set .Lnegacyclic, \negacyclic
    .set .Lwidth, NTT_HALF / \edge
    .set .Lternary, 0
    first_\edge ntt_first_\negacyclic, ldrh, 2
    .set .Lternary, 1
    first_\edge ntt_first_ternary_\negacyclic, ldrsb, 1
    last_\edge ntt_last_\negacyclic

    function \name
    push    {r4-r11, lr}
    vpush   {s16-s31}
    push    {r0-r3, lr}
    load_constant r12, NTT_PRIME
    ldr     r1, =\table
    ntt_run ntt_first_\negacyclic
    ldr     r0, [sp, #4]
    ldr     r1, =\table
    ldr     r2, [sp, #12]
    adds    r0, #4
    bl      ntt_first_ternary_\negacyclic
    .irp level, 1, 2, 3, 4
    ntt_run ntt_forward_\level, \level
    .endr
    ntt_run ntt_base
    .irp level, 4, 3, 2, 1
    ntt_run ntt_inverse_\level, \level
    .endr
    ldr     r0, [sp]
    ldr     r2, [sp, #4]
    bl      ntt_last_\negacyclic
    add     sp, #20
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    .ltorg
    end_function \name, stack=136
.endm

.macro ntt_product cyclic, negacyclic, edge, reduce, radices:vararg
    share_section \cyclic               @ r12 holds the prime through every pass
    .set .Llevels, 0
    ntt_passes (NTT_HALF/\edge), \reduce, \radices
    ntt_base ntt_base
    ntt_half \cyclic, 0, \edge, ntt_cyclic_twiddles
    ntt_half \negacyclic, 1, \edge, ntt_negacyclic_twiddles
.endm

.macro ntt_table name
    .section .rodata.\name, "a", %progbits
    .type \name, %object
    .balign 4
\name:
.endm
