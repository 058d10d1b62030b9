/* SPDX-License-Identifier: MIT */
@ void ntt_fold(poly *r, uint16_t *u, uint16_t *v): from a product's two halves to Z_q[x]/(x^n - 1).
@
@ In:     u and v each have GAP free entries, then the product mod x^NTT_HALF - 1 or + 1, mod 2^16.
@         Those products are word-aligned, and followed by a readable word.
@ Method: the whole product has (u + v) / 2 as its first NTT_HALF coefficients and (u - v) / 2 as
@         the rest. Coefficient k + n is thus (u - v) / 2 at k - GAP, once the entries before u and
@         v continue that pattern. This is the last layer, the fold and the reduction in one.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU.
@ Timing: no branch or address depends on the data.

#include "families/ntru/sizes.h"
#include "common/base/thumb.inc"

#define GAP (NTT_HALF - NTRU_N)
#define PASSES ((NTRU_N + 3) / 4)

function PRIVATE(ntt_fold)
    push.w  {r4-r11, lr}
    addw    r12, r1, #2 * GAP
1:  ldrh.w  r3, [r1, #2 * NTT_HALF]
    ldrh.w  r4, [r2, #2 * NTT_HALF]
    strh    r3, [r1], #2
    rsb     r4, r4, #0
    strh    r4, [r2], #2
    cmp     r1, r12
    bne     1b

    subw    r1, r1, #2 * GAP
    subw    r2, r2, #2 * GAP
    addw    r12, r0, #8 * PASSES
    movw    lr, #NTRU_Q - 1
    movt    lr, #NTRU_Q - 1
1:  ldr.w   r4, [r1, #2 * GAP]
    ldr.w   r5, [r2, #2 * GAP]
    ldr.w   r8, [r1, #2 * GAP + 4]
    ldr.w   r9, [r2, #2 * GAP + 4]
    ldr.w   r10, [r1, #4]
    ldr.w   r11, [r2, #4]
    ldr     r6, [r1], #8
    ldr     r7, [r2], #8
    uadd16  r4, r4, r5
    uadd16  r8, r8, r9
    uadd16  r4, r4, r6
    uadd16  r8, r8, r10
    usub16  r4, r4, r7
    usub16  r8, r8, r11
    and.w   r4, lr, r4, lsr #1
    and.w   r8, lr, r8, lsr #1
    str.w   r8, [r0, #4]
    str     r4, [r0], #8
    cmp     r0, r12
    bne     1b

    movs    r1, #0
    strh    r1, [r0, #2 * NTRU_N - 8 * PASSES]
    subs    r0, #4
    .rept (NTRU_PADDED_N - NTRU_N) / 2
    stmia   r0!, {r1}
    .endr
    pop     {r4-r11, pc}
end_function PRIVATE(ntt_fold)
