/* SPDX-License-Identifier: MIT */
@ Exact products of a polynomial and a ternary one, by an incomplete NTT mod a prime P.
@
@ Both have fewer than NTT_HALF coefficients, so the first layer of a transform of twice that length
@ would only copy them. It is skipped: the product is computed mod x^NTT_HALF - 1, then in the same
@ memory mod x^NTT_HALF + 1, and ntt_fold joins the two.
@
@ A set's ntt.S chooses the prime and the passes, in one call of ntt_product. gen_table reads that
@ call, writes the twiddles, and follows the worst case of every value through these macros. So
@ change gen_table/common/ntt_bounds.py together with them.
@
@ Each half is a function:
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

@ Defines the functions of one middle pass, for blocks of `width` words. The forward one takes both
@ operands at once, as one of twice the width. `inverse` is inverse or mirrored, as for ntt_middle.
@ A radix of 1 means that the plan has no such pass.
.macro ntt_level level, inverse, radix, width, reduce
    .if \radix > 1
    ntt_middle ntt_forward_\level, forward, \radix, (2*\width/\radix), (2*NTT_HALF)
    ntt_middle ntt_inverse_\level, \inverse, \radix, (\width/\radix), NTT_HALF, \reduce
    .endif
.endm

@ Defines all the middle passes. Each inverse pass takes one bit of `reduce`.
.macro ntt_levels inverse, width, reduce, radix1, radix2=1, radix3=1, radix4=1
    ntt_level 1, \inverse, \radix1, \width, (\reduce&1)
    ntt_level 2, \inverse, \radix2, (\width/\radix1), (\reduce&2)
    ntt_level 3, \inverse, \radix3, (\width/\radix1/\radix2), (\reduce&4)
    ntt_level 4, \inverse, \radix4, (\width/\radix1/\radix2/\radix3), (\reduce&8)
.endm

@ Calls a pass on the work area, whose address is at sp + 4.
.macro ntt_run pass
    ldr     r0, [sp, #4]
    bl      \pass
.endm

@ Calls those of the listed middle passes that the plan has.
.macro ntt_run_levels direction, levels:vararg
    .irp level, \levels
    .ifdef ntt_\direction\()_\level
    ntt_run ntt_\direction\()_\level
    .endif
    .endr
.endm

@ Defines the function of one half, and its first and last passes. `table` holds the twiddles in the
@ order of their use.
.macro ntt_half name, negacyclic, edge, table
    first_\edge ntt_first_\negacyclic, \negacyclic, ternary=0, load=ldrh, bytes=2
    first_\edge ntt_first_ternary_\negacyclic, \negacyclic, ternary=1, load=ldrsb, bytes=1
    last_\edge ntt_last_\negacyclic, \negacyclic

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
    ntt_run_levels forward, 1, 2, 3, 4
    ntt_run ntt_base
    ntt_run_levels inverse, 4, 3, 2, 1
    ldr     r0, [sp]
    ldr     r2, [sp, #4]
    bl      ntt_last_\negacyclic
    add     sp, #20
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    .ltorg
    end_function \name, stack=136
.endm

@ Defines NTT_PRIME and NTT_DEGREE for all the macros of the transform. It refuses a plan other than
@ the one whose twiddles have been included, since they define require_plan.
.macro ntt_plan prime, degree, edge, reduce, radices:vararg
    require_plan \prime, \degree, \edge, \reduce, \radices
    .set NTT_PRIME, \prime
    .set NTT_DEGREE, \degree
.endm

@ Defines the functions name_cyclic and name_negacyclic.
@
@     prime    is 1 mod twice the product of all the radices, and above 2 n (q - 1).
@     edge     is the radix of the first and the last pass: 6 or 8.
@     middle   lists the radices of up to four passes between them, each 4 or 8.
@     degree   is that of the base multiplication, up to 15. Times all the radices it is NTT_HALF.
@     reduce   has bit i set if the inverse of middle pass i + 1 is to reduce its sums.
.macro ntt_product name, prime, edge, middle, degree, reduce=0
    ntt_plan \prime, \degree, \edge, \reduce, \middle
    share_section \name\()_cyclic       @ r12 holds the prime through every pass
    ntt_levels inverse, (NTT_HALF/\edge), \reduce, \middle
    ntt_base ntt_base
    ntt_half \name\()_cyclic, negacyclic=0, edge=\edge, table=ntt_cyclic_twiddles
    ntt_half \name\()_negacyclic, negacyclic=1, edge=\edge, table=ntt_negacyclic_twiddles
.endm
