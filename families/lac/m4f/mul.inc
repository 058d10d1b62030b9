/* SPDX-License-Identifier: MIT */
@ void mul_small(uint8_t r[n], const uint8_t a[n], const small *s)
@
@ r = a s mod (251, x^n + 1), from the exact product: an incomplete NTT mod P = 24^4 + 1, after
@ Chung et al. (TCHES 2021). The halves x^(n/2) - c and x^(n/2) + c take turns in the same memory:
@
@     bytes         0          2n         4n         6n
@     first half    | a and s interleaved |
@     second half   | product  | a and s interleaved |
@     last pass     | product  | product  |
@
@ A set's ntt.S chooses the prime and the passes, in one call of lac_product. gen_table/lac/ntt.py
@ reads that call, writes the twiddles, and follows the worst case of every value through these
@ macros. So change both together.
@
@ In:     a is any bytes. s is word-aligned, with at most 2w coefficients other than 0.
@ Out:    r in [0, 250]. It may be a. Neither needs alignment.
@ Uses:   r0-r3, r12, s0-s15, flags. Saves r4-r11 and s16-s31.
@ Timing: no branch or address depends on the data.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "mul_edge.inc"

.set NTT_HALF, LAC_N / 2

@ The frame, from sp up.
.set HALF, 4                            @ where ntt_run finds the half in hand
.set WORK, 8
.set LISTS, WORK + 4 * LAC_N
.set LOCALS, WORK + 6 * LAC_N
.set ARGUMENT_R, LOCALS
.set ARGUMENT_A, LOCALS + 4
.set SAVED, 4 * (3 + 16 + 9)            @ the three pushes
.set BASE_STACK, 16                     @ what ntt_base adds

@ register = sp + offset.
.macro frame_address register, offset
    add.w   \register, sp, #(\offset) & ~255
    add.w   \register, \register, #(\offset) & 255
.endm

@ Runs the first pass of s on the even columns or on the odd ones.
.macro small_columns parity
    frame_address r1, (LISTS+LIST_BYTES*(1-\parity))
    ldr     r0, [sp, #HALF]
    addw    r0, r0, #8 * (ROW - 2 + \parity) + 4
    bl      ntt_first_small
.endm

@ Defines mul_small. The arguments are those of ntt_product, and the edge passes have radix 8.
.macro lac_product prime, middle, degree
    ntt_plan \prime, \degree, 8, 0, \middle
    share_section PRIVATE(mul_small)    @ r12 holds the prime through every pass
    ntt_levels mirrored, ROW, 0, \middle
    ntt_base ntt_base
    list_fields ntt_list_fields
    first_small ntt_first_small
    first_bytes ntt_first_bytes
    last_bytes ntt_last_bytes

    function PRIVATE(mul_small)
    push    {r4-r11, lr}
    vpush   {s16-s31}
    push    {r0, r1, lr}
    sub.w   sp, sp, #6 * LAC_N
    sub     sp, #WORK
    frame_address r0, LISTS
    bl      ntt_list_fields
    ldr     r1, =ntt_twiddles
    add     r0, sp, #WORK
1:  str     r0, [sp, #HALF]
    vldmia  r1!, {s0-s5}
    vmov    s28, r1
    small_columns 1
    small_columns 0
    load_constant r12, NTT_PRIME
    frame_address r1, ARGUMENT_A
    ldr     r1, [r1]
    ntt_run ntt_first_bytes
    vmov    r1, s28
    ntt_run_levels forward, 1, 2, 3, 4
    ntt_run ntt_base
    ldr     r2, [r1]
    add     r1, r2                      @ to the end of the other half's forward twiddles
    ntt_run_levels inverse, 4, 3, 2, 1
    subs    r1, #24                     @ to their start, with those of the first passes
    frame_address r2, LISTS
    cmp     r0, r2                      @ the passes stop at the end of the product
    bne     1b
    ldr     r1, =ntt_last_twiddles
    vldmia  r1, {s0-s23}
    frame_address r0, ARGUMENT_R
    ldr     r0, [r0]
    add     r1, sp, #WORK
    bl      ntt_last_bytes
    add.w   sp, sp, #6 * LAC_N
    add     sp, #WORK + 12
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    .ltorg
    end_function PRIVATE(mul_small), stack=(SAVED+LOCALS+BASE_STACK)
.endm
