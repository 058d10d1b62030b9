/* SPDX-License-Identifier: MIT */
@ void split_matrix(block_matrix out[6], const jump_matrix *in, const int16_t *factors): evaluates a
@ jump's matrix at a coset's six roots, and divides it by x^ROW. See rows.h for the types.
@
@ An entry has twelve blocks. Those of y^k and y^(k + 6) share words, and make term k. The even
@ terms and the odd ones are summed apart, since opposite roots need their sum and their difference.
@ Of each three, one term is the same at all three cube roots, and the other two add up to 0 there.
@
@ Range:  any input. A result is the sum of up to six of Montgomery's reductions.
@ Uses:   r0-r3: terms of both entries      r4-r6: even sums      r7-r9: odd sums
@         slots 0-10: the factors

#include "reduce.inc"

#define high r9
#define factor r10
#define in r11
#define modulus r12
#define out lr
#define term_0_factors 4                    /* at first, those for the top coefficient */
#define later_term_0_factors 10
#define out_end 11

#define MATRIX_BYTES (2 * BLOCK_BYTES)

.macro load_term left, right, k
    ldr.w   \left, [in, #\k * MATRIX_BYTES]
    ldr.w   \right, [in, #(6 + \k) * MATRIX_BYTES]
.endm

.macro two_terms sum, first, second
    get_slot factor, \first
    smuad   \sum, r0, factor
    smuad   high, r1, factor
    get_slot factor, \second
    smlad   \sum, r2, factor, \sum
    smlad   high, r3, factor, high
    montgomery_pair \sum, high, factor, modulus
.endm

@ Sums three terms at each of the three cube roots. Term `same` does not depend on which.
.macro three_terms sum0, sum1, sum2, same, k1, k2, f0, f1, f2, f3, f_same
    load_term r0, r1, \k1
    load_term r2, r3, \k2
    two_terms \sum0, \f0, \f1
    two_terms \sum1, \f2, \f3
    load_term r0, r1, \same
    get_slot factor, \f_same
    smuad   r0, r0, factor
    smuad   r1, r1, factor
    montgomery_pair r0, r1, factor, modulus
    ssub16  \sum2, r0, \sum0
    ssub16  \sum2, \sum2, \sum1
    sadd16  \sum0, \sum0, r0
    sadd16  \sum1, \sum1, r0
.endm

.macro store_opposites m, even, odd
    ssub16  r0, \even, \odd
    sadd16  r1, \even, \odd
    str.w   r0, [out, #(\m + 3) * MATRIX_BYTES]
    .if \m > 0
    str.w   r1, [out, #\m * MATRIX_BYTES]
    .else
    str     r1, [out], #4
    .endif
.endm

function PRIVATE(split_matrix)
    push    {r4-r11, lr}
    open_slots 12
    fill_slots r2, 11
    add     r2, r0, #MATRIX_BYTES
    put_slot r2, out_end
    mov     in, r1
    mov     out, r0
    load_modulus modulus
    .balign 4
1:  three_terms r4, r5, r6, 0, 2, 4, 0, 1, 2, 3, term_0_factors
    three_terms r7, r8, r9, 3, 1, 5, 5, 6, 7, 8, 9
    add.w   in, in, #4
    store_opposites 2, r6, r9
    store_opposites 1, r5, r8
    store_opposites 0, r4, r7
    copy_slot term_0_factors, later_term_0_factors, r0
    get_slot r0, out_end
    cmp.w   out, r0
    bne.w   1b
    close_slots 12
    pop     {r4-r11, pc}
end_function PRIVATE(split_matrix), stack=(36+.Lslot_bytes)
