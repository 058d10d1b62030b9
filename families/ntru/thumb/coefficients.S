/* SPDX-License-Identifier: MIT */
@ The steps between the products, and from_ternary. ring.h states their contracts.
@
@ Every function here:
@ In:     r0-r2, in the order of its C prototype. Polynomials are word-aligned.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 36 bytes of stack.
@ Timing: no branch or address depends on the data. The sign of a lift is public.

#include "stream.inc"

@ Turns the bytes of r3 that are 2 or more into -1. It needs r9 = -2 and r10 = -1 in each byte.
.macro sign_digits
    uadd8   r6, r3, r9
    sel     r3, r10, r3
.endm

.macro prepare_sign_digits
    mov     r9, #EACH_BYTE(0xfe)
    mov     r10, #EACH_BYTE(0xff)
.endm

@ Moves the bytes of r3 to where one extension widens each pair: the first two to the even bytes
@ of r6, and the last two to the odd bytes of r7.
.macro spread_bytes
    pkhbt   r6, r3, r3, lsl #8
    pkhtb   r7, r3, r3, asr #8
.endm

@ Calls `tally` on each word of the digits at r1, and on some of their padding. Uses r4-r11.
#if ROLLED
#define TALLY_WORDS 2
#define TALLY_REGISTERS r4, r5
#else
#define TALLY_WORDS 8
#define TALLY_REGISTERS r4, r5, r6, r7, r8, r9, r10, r11
#endif
#define TALLY_PASSES ((DIGIT_WORDS + TALLY_WORDS - 1) / TALLY_WORDS)
#define TALLY_BYTES (4 * TALLY_WORDS * TALLY_PASSES)
.macro tally_digits tally
    movw    lr, #TALLY_PASSES
    .balign 4
1:  ldm.w   r1!, {TALLY_REGISTERS}
  .irp word, TALLY_REGISTERS
    \tally  \word
  .endr
    subs.w  lr, lr, #1
    bne     1b
.endm

@ from_ternary: n digits become 0, 1 and -1 mod 2^16. The stores never catch up with the loads,
@ even if the digits lie in the upper half of the output.

.macro widen_digits
    sign_digits
    spread_bytes
    sxtb16  r6, r6
    sxtb16  r7, r7, ror #8
.endm

begin PRIVATE(from_ternary)
    prepare_sign_digits
    stream  (DIGIT_WORDS + 1), 4, load_digits, widen_digits, store_coefficients
    clear_from (NTRU_N + 3), 2
return_from PRIVATE(from_ternary)

@ add_lift: a += sign Lift(m) mod q, for a below q and ternary m. Each sign has a loop of its own,
@ which reads a at r2 and m at r1. r8 is q - 1 in each half.

.macro load_both
    load_digits
    load_coefficients r2
.endm

@ Adds the signed bytes of r3 to the coefficients.
.macro add_bytes
    spread_bytes
    sxtab16 r6, r4, r6
    sxtab16 r7, r5, r7, ror #8
    and     r6, r6, r8
    and     r7, r7, r8
.endm

#if NTRU_HRSS

@ Let u be the running sum of m[i] - m(1) / n mod 3, taken in [-1, 1]. The lift is u[i] - u[i - 1],
@ and u[n - 1] = 0. The code keeps u + 1, which is never negative and has the same differences.
@ Multiplying by EACH_BYTE(1) sums a word's bytes, up to 18 here, and BYTE_THIRD reduces them, so
@ one product with r9 does both. r10 adds the share of -m(1) / n and the bias.
@ r12 is the last u + 1.

.macro add_up word
    usada8  r3, \word, r12, r3
.endm

.macro prepare_lift
    movs    r3, #0
    mov     r12, r3
    tally_digits add_up
    subw    r1, r1, #TALLY_BYTES
    set_word r4, ((0xffffffff / 3 + 1) * (3 - NTRU_N % 3))
    muls    r3, r4, r3
    lsrs    r3, #30                 @ -m(1) / n mod 3, as 1 and 2 are their own inverses
    mov     r9, #EACH_BYTE(BYTE_THIRD)
    set_word r4, (EACH_BYTE(1) * EACH_BYTE(BYTE_THIRD))
    mov     r10, #BYTE_BIAS
    mla     r10, r3, r4, r10
    mov     r11, #EACH_BYTE(3)
    mov     r12, #1
.endm

.macro lift_four sign
    add.w   r3, r3, r12
    mla     r3, r3, r9, r10
    and     r6, r11, r3, lsr #6     @ u[i] + 1
    orr     r7, r12, r6, lsl #8     @ u[i - 1] + 1
    lsr     r12, r6, #24
  .if \sign > 0
    usub8   r3, r6, r7
  .else
    usub8   r3, r7, r6
  .endif
    add_bytes
.endm

.macro lift_last sign
    ldr     r4, [r0]
  .if \sign > 0
    rsb     r3, r12, #1
  .else
    sub     r3, r12, #1
  .endif
    add     r4, r3
    ubfx    r4, r4, #0, #NTRU_LOG_Q
    str     r4, [r0]
.endm

#else

.macro prepare_lift
    prepare_sign_digits
    mov     r11, #0
.endm

.macro lift_four sign
    sign_digits
  .if \sign < 0
    usub8   r3, r11, r3
  .endif
    add_bytes
.endm

#endif

.macro lift_all sign
    mov     r2, r0
    stream  DIGIT_WORDS, 3, load_both, "lift_four \sign", store_coefficients
  .if NTRU_HRSS
    lift_last \sign
  .endif
.endm

begin PRIVATE(add_lift)
    prepare_lift
    set_word r8, EACH_HALF(NTRU_Q - 1)
    cmp     r2, #0
    blt     3f
    lift_all 1
    pop     {r4-r11, pc}
3:  lift_all -1
return_from PRIVATE(add_lift)

@ centred_mod3: adds q/2 mod q to each coefficient, which is below q, and reduces it mod 3. That
@ gives the centred value plus a constant, and a constant in every place is a multiple of Phi.

.macro centre_four
  .irp pair, r4, r5
    eor     \pair, \pair, r8
    .if NTRU_Q > HALF_LIMIT
    usub16  r6, \pair, r2
    sel     \pair, r6, \pair
    .endif
    mla     \pair, \pair, r9, r10
  .endr
    pkhbt   r6, r4, r5, lsl #16
    pkhtb   r7, r5, r4, asr #16
    and     r6, r11, r6, lsr #14
    and     r7, r11, r7, lsr #14
    orr     r6, r6, r7, lsl #8
.endm

begin PRIVATE(centred_mod3)
  .if NTRU_Q > HALF_LIMIT
    set_word r2, EACH_HALF(HALF_LIMIT + 1) @ a multiple of 3
  .endif
    mov     r8, #EACH_HALF(1)
    lsl     r8, r8, #NTRU_LOG_Q - 1
    movw    r9, #HALF_THIRD
    set_word r10, HALF_BIAS
    mov     r11, #EACH_HALF(3)
    stream  (DIGIT_WORDS + 1), 4, load_coefficients, centre_four, store_digits
    uxtb    r6, r6                  @ of the last four, only digit n - 1 counts
    str     r6, [r0, #-4]
    clear_from (NTRU_N + 3), 1
return_from PRIVATE(centred_mod3)

@ reduce_to_ternary: subtracts digit n - 1 from every digit mod 3. All are below 3.

.macro subtract_last
    usub8   r3, r3, r8
    uadd8   r6, r3, r9              @ carries where the difference was negative
    sel     r6, r6, r3
.endm

begin PRIVATE(reduce_to_ternary)
    mov     r1, r0
    ldrb    r8, [r0, #NTRU_N - 1]
    mov     r9, #EACH_BYTE(1)
    mul     r8, r8, r9
    mov     r9, #EACH_BYTE(3)
    stream  DIGIT_WORDS, 5, load_digits, subtract_last, store_digits
    movs    r1, #0
    str     r1, [r0]
return_from PRIVATE(reduce_to_ternary)

@ read_ternary: a[i] - a[n - 1] + 1 must be 0, 1 or 2 mod q, for a below q. r2 collects the higher
@ bits of these, and r12 whether any has both low bits.

.macro read_four
    usub16  r4, r4, r8
    usub16  r5, r5, r8
    orr.w   r2, r2, r4
    orr.w   r2, r2, r5
    pkhbt   r3, r4, r5, lsl #16
    pkhtb   r7, r5, r4, asr #16
    orr     r3, r3, r7, lsl #8      @ bits 8 and 9 spill into a digit, but only in an error
    and     r3, r3, #EACH_BYTE(3)
    and     r7, r3, r3, lsr #1
    orr     r12, r12, r7
    usub8   r6, r3, r9
    sel     r6, r6, r10             @ less 1, mod 3
.endm

begin PRIVATE(read_ternary)
    ldrh    r8, [r1, #2 * (NTRU_N - 1)]
    sub     r8, r8, #1
    pkhbt   r8, r8, r8, lsl #16
    mov     r9, #EACH_BYTE(1)
    mov     r10, #EACH_BYTE(2)
    movs    r2, #0
    mov     r12, r2
    stream  DIGIT_WORDS, 3, load_coefficients, read_four, store_digits
    clear_from (NTRU_N - 1), 1
    set_word r3, EACH_HALF(NTRU_Q - 4)
    ands    r2, r3
    orr     r0, r2, r12
return_from PRIVATE(read_ternary)

#if !NTRU_HRSS

@ weight_error: two sums of absolute differences fix both counts of a ternary polynomial. The
@ distance from 0, in r2, is ones + 2 twos. The distance from 1, in r3, counts all but the ones.

.macro add_distances word
    usada8  r2, \word, r0, r2
    usada8  r3, \word, r12, r3
.endm

begin PRIVATE(weight_error)
    mov     r1, r0
    movs    r0, #0
    mov     r12, #EACH_BYTE(1)
    set_word r2, (-3 * (NTRU_WEIGHT / 2))
    set_word r3, (NTRU_WEIGHT / 2 - TALLY_BYTES)
    tally_digits add_distances
    orr     r0, r2, r3
return_from PRIVATE(weight_error)

#endif
