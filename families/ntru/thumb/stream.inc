/* SPDX-License-Identifier: MIT */
@ What the steps between the products share. Each streams through its operands once, writing at r0.
@ Inside the loops every instruction is wide, so none straddles a word.

#include "common/arith/thumb/loop.inc"
#include "families/ntru/sizes.h"

#define DIGIT_WORDS ((NTRU_N - 1) / 4)
#define POLY_WORDS ((NTRU_N - 1) / 2)
#define ROLLED (IMPL_UNROLL(2) == 1)    /* whether flash counts for more than cycles */

.macro begin name
function \name
    push    {r4-r11, lr}
.endm

.macro return_from name
    pop     {r4-r11, pc}
end_function \name
.endm

@ Most loops of `stream` use these loads and stores. Four digits come in r3 and leave from r6. Four
@ coefficients come in r4 and r5, and leave from r6 and r7.
.macro load_digits
    ldr     r3, [r1], #4
.endm

.macro store_digits
    str     r6, [r0], #4
.endm

.macro load_coefficients from=r1
    ldr.w   r5, [\from, #4]
    ldr     r4, [\from], #8
.endm

.macro store_coefficients
    str.w   r7, [r0, #4]
    str     r6, [r0], #8
.endm

@ Zeroes entries `first` to NTRU_PADDED_N - 1, of `size` bytes each, which begin at r0. Uses r0, r1
@ and r4.
.macro clear_from first, size
    movs    r1, #0
  .if ROLLED
    movs    r4, #(NTRU_PADDED_N - (\first)) * \size / 4
1:  stmia   r0!, {r1}
    subs    r4, #1
    bne     1b
    .exitm
  .endif
    .set .Loffset, 0
  .rept (NTRU_PADDED_N - (\first)) * \size / 4
    str     r1, [r0, #.Loffset]
    .set .Loffset, .Loffset + 4
  .endr
.endm

@ One multiplication reduces all lanes mod 3. In a lane of b bits, x (2^b - 1) / 3 is the
@ fraction of x / 3, less x / 3 units, plus the carry from the lane below. Adding a third of the
@ largest x makes that error positive, and while it stays below 2^b / 12, the lane's top two bits
@ are x mod 3. That allows bytes up to 30, and halves up to 2^13.
#define BYTE_THIRD 85
#define BYTE_BIAS EACH_BYTE(30 / 3)
#define HALF_THIRD 21845
#define HALF_LIMIT 8192
#define HALF_BIAS EACH_HALF(HALF_LIMIT / 3)
