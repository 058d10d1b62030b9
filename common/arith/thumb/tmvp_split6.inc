/* SPDX-License-Identifier: MIT */
@ TMVP-6: the transpose of Toom-6. Any values; it gives 16Tv, so four bits are lost. It can only
@ begin a chain, because its five extra slots need a ring's frame.
@
@     slot    0    1   2   3   4   5   6   7   8     9   10
@     point  inf   1  -1   3  -3   0   2  -2  1/2  -1/2   4
@
@ The filter of a point is z (z^2 - 1)(z^2 - 4)(z^2 - 9)(4z^2 - 1)(z - 4) without that point's own
@ factor; see tmvp_split3.inc for the notation. After scaling, with S and D the sums and differences
@ of the pairs (h for the halves) and R the product at 4:
@
@     row 0 = S1 +    S2 + 32 Sh +    S3 +     R + P0
@     row 2 = S1 +  4 S2 +  8 Sh +  9 S3 +  16 R
@     row 4 = S1 + 16 S2 +  2 Sh + 81 S3 + 256 R
@
@     row 1 = D1 +  2 D2 + 16 Dh +   3 D3 +    4 R
@     row 3 = D1 +  8 D2 +  4 Dh +  27 D3 +   64 R
@     row 5 = D1 + 32 D2 +    Dh + 243 D3 + 1024 R + Pinf
@
@ r12 is scratch. Where a factor 8 or 9 is needed, r11 holds `times8`'s mask.

.macro load_times8_mask
    mvn     r11, #0x00070007
.endm

.macro times8 result, x
    and.w   \result, r11, \x, lsl #3
.endm

.macro times9 result, x
    times8  r12, \x
    uadd16  \result, \x, r12
.endm

.macro plus_times9 result, x, y         @ x + 9y; result is not x
    times9  \result, \y
    uadd16  \result, \x, \result
.endm

.macro minus_times9 result, x, y        @ x - 9y; result is not x
    times9  \result, \y
    usub16  \result, \x, \result
.endm

.macro times4_minus_in_place result, x, y
    times4  r12, \x
    usub16  \result, r12, \y
.endm

@ Leaves c0 + c2 u + c4 u^2 in r9, and c1 + c3 u + c5 u^2 in r10. `step` gives x + u y.
.macro even_and_odd step, c0, c1, c2, c3, c4, c5
    \step   r9, \c2, \c4
    \step   r9, \c0, r9
    \step   r10, \c3, \c5
    \step   r10, \c1, r10
.endm

.macro split6_vectors s
    load_slot \s, r8, 5                 @ V(z) = r8 + r7 z + ... + r3 z^5
    load_slot \s, r7, 4
    load_slot \s, r6, 3
    load_slot \s, r5, 2
    load_slot \s, r4, 1
    load_slot \s, r3, 0
    even_and_odd uadd16, r8, r7, r6, r5, r4, r3
    store_pair \s, store_slot, r9, r10, 1, 2, r12
    even_and_odd plus_times9, r8, r7, r6, r5, r4, r3
    triple  r10
    store_pair \s, store_slot, r9, r10, 3, 4, r12
    even_and_odd plus_times4, r8, r7, r6, r5, r4, r3
    double  r10
    store_pair \s, store_slot, r9, r10, 6, 7, r12
    even_and_odd plus_times4, r3, r4, r5, r6, r7, r8
    double  r10
    store_pair \s, store_slot, r10, r9, 8, 9, r12
    .irp block, r4, r5, r6, r7, r8
    plus_times4 r3, \block, r3
    .endr
    store_slot \s, r3, 10
.endm

@ Applies a factor of the filters along the given blocks, in place. `step` combines each block with
@ the one after it, so the last has no result.
.macro linear_factor step, first, second, rest:vararg
    \step   \first, \second, \first
    .ifnb \rest
    linear_factor \step, \second, \rest
    .endif
.endm

@ Does the same for a factor in z^2, where the last two blocks have no result.
.macro quadratic_factor step, first, second, third, rest:vararg
    \step   \first, \third, \first
    .ifnb \rest
    quadratic_factor \step, \second, \third, \rest
    .endif
.endm

@ Stores the matrices of p and -p from block `first` on, by applying z + p and z - p to three
@ blocks. `times_p` multiplies by p, unless that is 1.
.macro pair_matrices s, first, g0, g1, g2, times_p
    .ifnb \times_p
    \times_p \g0
    .endif
    store_pair \s, store_block, \g1, \g0, \first, (\first+2), r12
    .ifnb \times_p
    \times_p \g1
    .endif
    store_pair \s, store_block, \g2, \g1, (\first+1), (\first+3), r12
.endm

@ Stores the matrices of 1, -1, 3, -3 and 4.
.macro split6_inner_matrices s
    load_block \s, r3, 1
    load_block \s, r4, 2
    load_block \s, r5, 3
    load_block \s, r6, 4
    load_block \s, r7, 5
    load_block \s, r9, 7
    load_block \s, r10, 8
    load_block \s, r11, 9
    load_block \s, r12, 10
    load_block \s, r8, 6
    quadratic_factor minus_times4, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12
    quadratic_factor times4_minus_in_place, r3, r4, r5, r6, r7, r8, r9, r10
    usub16  r0, r5, r3                  @ z^2 - 1
    usub16  r9, r6, r4
    usub16  r7, r7, r5
    usub16  r8, r8, r6
    load_times8_mask                    @ z^2 - 9
    .irp block, r3, r4, r5, r6
    times8  \block, \block
    .endr
    usub16  r3, r0, r3
    usub16  r4, r9, r4
    usub16  r5, r7, r5
    usub16  r6, r8, r6
    usub16  r10, r5, r3                 @ both
    usub16  r11, r6, r4
    store_block \s, r10, 8
    store_block \s, r11, 9
    linear_factor minus_times4, r3, r4, r5, r6
    linear_factor minus_times4, r0, r9, r7, r8
    pair_matrices \s, 0, r3, r4, r5
    pair_matrices \s, 4, r0, r9, r7, triple
.endm

@ Stores the matrices of 0, infinity, 2, -2, 1/2 and -1/2.
.macro split6_outer_matrices s
    load_block \s, r0, 0
    load_block \s, r3, 1
    load_block \s, r4, 2
    load_block \s, r5, 3
    load_block \s, r6, 4
    load_block \s, r7, 5
    load_block \s, r9, 7
    load_block \s, r10, 8
    load_block \s, r11, 9
    load_block \s, r12, 10
    load_block \s, lr, 11
    load_block \s, r8, 6
    quadratic_factor usub16, r0, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr
    load_times4_mask
    linear_factor minus_times4, r0, r3, r4, r5, r6, r7, r8, r9, r10, r11
    load_times8_mask
    quadratic_factor minus_times9, r0, r3, r4, r5, r6, r7, r8, r9, r10
    times4_minus r9, r5, r3             @ 4z^2 - 1
    times4_minus r10, r6, r4
    times4_minus r11, r7, r5
    pair_matrices \s, 3, r9, r10, r11, double
    quadratic_factor minus_times4, r0, r3, r4, r5, r6, r7, r8
    times4_minus r7, r4, r0             @ 4z^2 - 1
    times4_minus r8, r5, r3
    times4_minus r9, r6, r4
    store_block \s, r9, 2
    store_block \s, r8, 1
    uadd16  r8, r4, r4                  @ 2z + 1 and 2z - 1
    store_pair \s, store_block, r8, r3, 7, 9, r12
    double  r5
    store_pair \s, store_block, r5, r4, 8, 10, r12
    store_block \s, r7, 0
.endm

@ (b, a, h) = (a + b + 16h, a + 4b + 4h, a + 16b + h)
.macro three_rows a, b, h
    times4  r11, \h
    times4  r12, \b
    uadd16  \b, \a, \b
    uadd16  \h, \a, \h
    uadd16  \a, \a, r11
    uadd16  \a, \a, r12
    times4  r11, r11
    times4  r12, r12
    uadd16  \b, \b, r11
    uadd16  \h, \h, r12
.endm

@ Adds x to the first row, and multiplies it by `times` on the way to each of the others.
.macro add_powers times, x, first, rest:vararg
    uadd16  \first, \first, \x
    .ifnb \rest
    \times  \x, \x
    add_powers \times, \x, \rest
    .endif
.endm

@ Rows 0 to 5 gather in r5, r6, r3, r4, r7 and r8.
.macro split6_rows s
    load_slot \s, r3, 1
    load_slot \s, r4, 2
    load_slot \s, r9, 3
    load_slot \s, r10, 4
    load_slot \s, r5, 6
    load_slot \s, r6, 7
    load_slot \s, r7, 8
    load_slot \s, r8, 9
    sum_and_difference r3, r4, TMVP6_SCALE_1, TMVP6_SCALE_2, lr
    sum_and_difference r9, r10, TMVP6_SCALE_3, TMVP6_SCALE_4, lr
    sum_and_difference r5, r6, TMVP6_SCALE_6, TMVP6_SCALE_7, lr
    sum_and_difference r7, r8, TMVP6_SCALE_8, TMVP6_SCALE_9, lr
    load_times4_mask
    double  r7
    three_rows r3, r5, r7
    double  r6
    three_rows r4, r6, r8
    load_times8_mask
    add_powers times9, r9, r5, r3, r7
    triple  r10
    add_powers times9, r10, r6, r4, r8
    load_slot \s, r9, 10
    load_slot \s, r10, 5
    load_slot \s, r11, 0
    times4  r11, r11                    @ TMVP6_SCALE_0
    uadd16  r8, r8, r11
    scale   r10, TMVP6_SCALE_5
    uadd16  r5, r5, r10
    scale   r9, TMVP6_SCALE_10
    add_powers times4, r9, r5, r6, r3, r4, r7, r8
    store_row \s, r5, 0
    store_row \s, r6, 1
    store_row \s, r3, 2
    store_row \s, r4, 3
    store_row \s, r7, 4
    store_row \s, r8, 5
.endm

.macro tmvp_split6 s, child
    only_in_ring \s
    load_times4_mask
    load_times8_mask
    each_position \s, split6_vectors, vector=1
    push_blocks \s, 10
    each_position \s, split6_inner_matrices, matrix=1
    .irp slot, 1, 2, 3, 4, 10
    product \s, \child, \slot
    .endr
    push_blocks \s, 11
    stage_ends \s
    each_position \s, split6_outer_matrices, matrix=1
    product \s, \child, 5, slides=1
    .irp slot, 0, 6, 7, 8, 9
    product \s, \child, \slot
    .endr
    make_rows \s, split6_rows
.endm
