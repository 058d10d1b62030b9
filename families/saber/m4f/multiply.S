/* SPDX-License-Identifier: MIT */
@ The products of ring.h and halves.c. Each multiplies 64 or 32 pairs of residues mod x^4 - root,
@ and divides the results by 2^32 mod the prime.
@
@ In:     r0 = sum, r1 = a, r2 = s; word-aligned. In multiply, sum may be a.
@ Method: a coefficient is four 64-bit products and one reduction (Montgomery). They go from the
@         highest down, and before each, one more coefficient of s wraps and takes on the root.
@         A reduction leaves its low word 0, so the next sum can start from the old coefficient as
@         its high word, and the addition is free.
@ Range:  twiddles.S lists the bounds.
@ Uses:   r0-r3, r12, s0-s7, flags. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "passes.inc"

@ r2-r5 hold a block of a, and r6-r9 one of s. r11 and lr take turns as high word and scratch.
#define LOW r10
#define INVERSE r1                      /* -1 / prime mod 2^32 */
#define A_AT s1
#define S_AT s2
#define ROOTS_AT s3

@ The values of the argument `adds`.
#define OVERWRITES 0
#define ADDS 1

.macro montgomery high, scratch
    mul     \scratch, LOW, INVERSE
    smlal   LOW, \high, \scratch, r12
.endm

@ Multiplies a coefficient of s by the root, as it wraps around x^4.
.macro wrap coefficient, root, scratch
    vmov    \scratch, \root
    smull   LOW, \coefficient, \coefficient, \scratch
    montgomery \coefficient, \scratch
.endm

@ The word at this offset becomes, or gains, the dot product of a's block with t0-t3. It stays in
@ `high`, while the one before it, which is in `other`, is stored.
.macro coefficient adds, at, high, other, t0, t1, t2, t3
  .if \adds
    ldr.w   \high, [r0, #\at]
  .endif
    store_waiting \other
  .if \adds
    smlal   LOW, \high, r2, \t0
  .else
    smull   LOW, \high, r2, \t0
  .endif
    smlal   LOW, \high, r3, \t1
    smlal   LOW, \high, r4, \t2
    smlal   LOW, \high, r5, \t3
    montgomery \high, \other
    defer_store \at
.endm

.macro load_block at, first, second, third, last
    ldr.w   \first, [\last, #\at]
    ldr.w   \second, [\last, #\at + 4]
    ldr.w   \third, [\last, #\at + 8]
    ldr.w   \last, [\last, #\at + 12]
.endm

@ Multiplies the blocks at an offset, mod x^4 - root.
@ The last block of a turn also moves the operands' pointers on.
.macro block adds, at, root
    vmov    r5, A_AT
    vmov    r9, S_AT
  .ifc \root, s7
    addw    r2, r5, #\at + BLOCK
    addw    r6, r9, #\at + BLOCK
    vmov    A_AT, r2
    vmov    S_AT, r6
  .endif
    load_block \at, r2, r3, r4, r5
    load_block \at, r6, r7, r8, r9
    coefficient \adds, (\at + 12), r11, lr, r9, r8, r7, r6
    wrap    r9, \root, lr
    coefficient \adds, (\at + 8), lr, r11, r8, r7, r6, r9
    wrap    r8, \root, r11
    coefficient \adds, (\at + 4), r11, lr, r7, r6, r9, r8
    wrap    r7, \root, lr
    coefficient \adds, \at, lr, r11, r6, r9, r8, r7
.endm

@ Saves the registers and loads the constants. It leaves r4 at the first root.
.macro begin_products
    push.w  {r4-r11, lr}
    vmov    A_AT, r1
    vmov    S_AT, r2
    point_at r4, ntru_m4_saber_base_twiddles
    ldr.w   INVERSE, [r4, #4]
    ldr.w   r12, [r4], #8
    mov.w   LOW, #0
.endm

@ Emits the loop's body and the return. A turn takes four blocks, as more would overflow the
@ instruction cache.
.macro products adds
    vldmia  r4!, {s4-s7}
    vmov    ROOTS_AT, r4
    .set .Lturn, 0
  .irp root, s4, s5, s6, s7
    block   \adds, .Lturn, \root
    .set .Lturn, .Lturn + BLOCK
  .endr
    store_waiting
    vmov    r4, ROOTS_AT
    in_steps_of .Lturn
    pop.w   {r4-r11, pc}
.endm

function PRIVATE(multiply)
    begin_products
    advance_by WHOLE
    products OVERWRITES
end_function PRIVATE(multiply)

@ Both ways into add_products bring it the prime in r12.
share_section PRIVATE(multiply_add)

@ r3 says which half of the roots to use.
function PRIVATE(multiply_add_half)
    begin_products
    add.w   r4, r4, r3, lsl #7
    addw    lr, r0, #HALF
    vmov    s0, lr
    b.w     add_products
end_function PRIVATE(multiply_add_half)

function PRIVATE(multiply_add)
    begin_products
    advance_by WHOLE
continue_as PRIVATE(multiply_add), add_products
    products ADDS
end_function add_products
