/* SPDX-License-Identifier: MIT */
@ int32_t divsteps_q(uint32_t *tape, int32_t delta, size_t steps). See jump.h for the tape.
@
@ A step of Bernstein and Yang replaces (f, g) by (f or g, (g0 f - f0 g) / x). A pass takes two with
@ one reduction. With h = g if the first exchanges, and otherwise f, the new g is a multiple of
@
@     (h0 (g0 f - f0 g) + (f0 g1 - g0 f1) x h) / x^2.
@
@ As delta is odd, the second step can exchange only if the first met g0 = 0. So the new f is h or
@ g / x, and needs no arithmetic. The cofactors undergo the same, once they are moved by two places.
@ So each word of the tape comes from itself and the next two, and a pass runs from right to left.
@
@ Uses: r0-r12, lr, four slots. No branch or address depends on the tape or on delta.

#include "jump.h"
#include "reduce.inc"

#define word r0
#define result r1
#define keep r2                             /* (1, 0) keeps f, (0, 1) keeps g, and (0, 0) neither */
#define keep_next r3                        /* 1 keeps g / x */
#define near r4                             /* the factors of the next word */
#define far r5                              /* h0 (f0, g0), for the word after that */
#define near_sum r6                         /* what the words so far give to the next result */
#define far_sum r7                          /* and to the one after it */
#define bias r8                             /* q in the top half; it keeps every value positive */
#define modulus r9
#define q_inverse r10
#define place r11
#define left_end r12
#define delta lr

#define front 0                             /* where f and g start */
#define gap 1                               /* the two zeros after them */
#define last_place 2
#define right_end 3

#define LONG_RUN (2 * IMPL_UNROLL(8))

@ Begins an IT block, of which the caller supplies the rest, that runs if a step exchanges f and g.
@ `leading` is below 2^16, and is 0 if g0 is.
.macro if_exchanging leading, it
    mul     \leading, \leading, delta
    cmp     \leading, #0
    \it     gt
    rsbgt   delta, delta, #0
.endm

@ Decides two steps from the words in `word` and `result`, and updates delta.
.macro decide
    lsrs    near_sum, word, #16
    mul     near_sum, near_sum, q_inverse   @ a multiple of q leaves its small quotient
    lsrs    near_sum, near_sum, #16
    movs    keep, #1
    if_exchanging near_sum, itt
    movgt   keep, #1 << 16
    add     delta, delta, #1

    smusdx  near_sum, word, result
    smuad   far_sum, word, keep
    smulbb  far, far_sum, word
    smulbt  far_sum, far_sum, word
    lsr     result, bias, #16
    plantard near_sum, q_inverse, result
    plantard far, q_inverse, result
    plantard far_sum, q_inverse, result
    pkhbt   far, far, far_sum, lsl #16
    uxth    near_sum, near_sum
    mul     near, near_sum, keep

    movs    keep_next, #0
    if_exchanging near_sum, ittt
    movgt   keep, #0
    movgt   keep_next, #1
    add     delta, delta, #1
.endm

@ Takes so many words through both steps, from `place` down. A kept half is not negative, so adding
@ it leaves the top half alone. Each store follows a load, where it is free.
.macro run words
    .set .Lat, 4 * \words
    .rept \words
    smlad   result, word, keep, near_sum
    smlad   near_sum, word, near, far_sum
    montgomery near_sum, far_sum, modulus
    smlatb  near_sum, word, keep_next, near_sum
    smlsdx  far_sum, word, far, bias
    .if .Lat == 4 * \words
    ldr     word, [place, #-4]
    str     result, [place], #-.Lat
    .else
    ldr.w   word, [place, #.Lat - 4]
    str.w   result, [place, #.Lat]
    .endif
    .set .Lat, .Lat - 4
    .endr
.endm

function PRIVATE(divsteps_q)
    push    {r4-r11, lr}
    open_slots 4
    mov     delta, r1
    addw    r3, r0, #4 * TAPE_REMAINDERS
    addw    r1, r0, #4 * (TAPE_F_COFACTORS - 2)
    put_slots r3, r1, front, gap
    subw    left_end, r3, #8
    sub     r2, left_end, r2, lsl #2
    addw    r1, r0, #4 * TAPE_F_COFACTORS
    put_slots r2, r1, last_place, right_end
    load_modulus modulus
    load_q_inverse q_inverse
    movw    bias, #PRIME_Q
    lsl     bias, bias, #16
1:  get_slot place, right_end
    ldr     word, [r3]
    ldr     result, [r3, #4]
    decide
    ldr     word, [place]
    movs    near_sum, #0
    mov     far_sum, bias
    add     left_end, left_end, #4 * (LONG_RUN - 2)
    .balign 4
2:  run LONG_RUN
    cmp.w   place, left_end
    bhs.w   2b
    sub.w   left_end, left_end, #4 * LONG_RUN
    cmp.w   place, left_end
    beq.w   4f
3:  run 2
    cmp.w   place, left_end
    bne.w   3b

4:  get_slots r0, r1, gap, last_place         @ the gap has filled from the right, and moves left
    get_slot r3, front
    movs    r2, #0
    str     r2, [r0, #-4]
    str     r2, [r0, #-8]!
    put_slot r0, gap
    cmp     place, r1
    bne     1b
    mov     r0, delta
    close_slots 4
    pop     {r4-r11, pc}
end_function PRIVATE(divsteps_q), stack=(36+.Lslot_bytes)
