/* SPDX-License-Identifier: MIT */
@ What the splits of four or more ways share: points that come as a pair, p and -p.
@
@ In each, the points 1, -1, 2, -2 have the slots 1, 2, k, k + 1, and lr holds `times4`'s mask.

.macro load_times4_mask
    mvn     lr, #0x00030003
.endm

.macro times4 result, x
    and.w   \result, lr, \x, lsl #2
.endm

.macro plus_times4 result, x, y         @ x + 4y; result is not x
    times4  \result, \y
    uadd16  \result, \x, \result
.endm

.macro minus_times4 result, x, y        @ x - 4y; result is not x
    times4  \result, \y
    usub16  \result, \x, \result
.endm

.macro times4_minus result, x, y        @ 4x - y; result is not y
    times4  \result, \x
    usub16  \result, \result, \y
.endm

.macro double x
    uadd16  \x, \x, \x
.endm

.macro triple x
    uadd16  r12, \x, \x
    uadd16  \x, \x, r12
.endm

@ Stores even + odd and even - odd with `store`, which is store_slot or store_block. Keeps even.
.macro store_pair s, store, even, odd, plus, minus, temporary
    uadd16  \temporary, \even, \odd
    usub16  \odd, \even, \odd
    \store  \s, \temporary, \plus
    \store  \s, \odd, \minus
.endm

@ Stores the matrices of the points 1, -1, 2 and -2, in that order. r3-r7 hold five blocks to which
@ the factors of all the other points have been applied. Uses r8-r11.
.macro ones_and_twos_matrices s
    usub16  r8, r5, r3                  @ z^2 - 1
    usub16  r9, r6, r4
    usub16  r10, r7, r5
    uadd16  r8, r8, r8
    store_pair \s, store_block, r9, r8, 4, 6, r11
    uadd16  r9, r9, r9
    store_pair \s, store_block, r10, r9, 5, 7, r11
    minus_times4 r3, r5, r3             @ z^2 - 4
    minus_times4 r4, r6, r4
    minus_times4 r5, r7, r5
    store_pair \s, store_block, r4, r3, 0, 2, r11
    store_pair \s, store_block, r5, r4, 1, 3, r11
.endm

.macro ones_and_twos_products s, child
    product \s, \child, 1
    product \s, \child, 2
    product \s, \child, .Lways_\s
    product \s, \child, (.Lways_\s+1)
.endm

@ Multiplies both halves of x by a constant. Uses r11 and r12.
.macro scale x, factor
    movw    r11, #\factor
    scale_halves \x, r11, r12
.endm

@ Scales the products of p and -p, and leaves their sum in \plus and their difference in \minus.
.macro sum_and_difference plus, minus, plus_factor, minus_factor, temporary=r10
    movw    r11, #\plus_factor
    movt    r11, #\minus_factor
    pkhbt   r12, \plus, \minus, lsl #16
    pkhtb   \minus, \minus, \plus, asr #16
    smuad   \plus, r12, r11
    smusd   r12, r12, r11
    smuad   \temporary, \minus, r11
    smusd   \minus, \minus, r11
    pkhbt   \plus, \plus, \temporary, lsl #16
    pkhbt   \minus, r12, \minus, lsl #16
.endm
