/* SPDX-License-Identifier: MIT */
@ sift_draws: keeps the numbers of a stream that count in the shuffle, in their order.
@
@ The numbers are bitsliced, 32 to a block. Each block's planes lose the numbers that do not count
@ (Warren, "Hacker's Delight", compress), and multiplications then join what is left of them.
@
@ In:     r1 = SIFT_BLOCKS blocks of 32 halfwords of any value, word-aligned. They are destroyed.
@ Out:    r0 = 2w halfwords, aligned as such. Returns how many numbers count, which may exceed 2w.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU.
@ Timing: no branch or address depends on the data.

#include "draws.h"
#include "common/arith/thumb/loop.inc"

#define BLOCK 64
#define PLANE_WORDS (WEIGHT / 32)
#define HIGH_BITS EACH_BYTE(LAC_N / 256 - 1)

@ The frame. Its first four words are about the current block.
#define PLACE 0
#define CURSOR 4
#define COUNTING 8
#define DROPPED 12
#define PLANES 16
#define DRAWS (PLANES + 4 * LOG_N * PLANE_WORDS)
#define STREAM (DRAWS + 4)

#if LOG_N == 9
#define PLANE_REGISTERS r2, r3, r4, r5, r6, r7, r8, r9, r10
#else
#define PLANE_REGISTERS r2, r3, r4, r5, r6, r7, r8, r9, r10, r11
#endif

@ Exchanges the bits of b under the mask with those of a that lie `distance` higher. Uses lr.
.macro exchange a, b, distance, mask
    eor     lr, \b, \a, lsr #\distance
    and     lr, lr, #\mask
    eor.w   \b, \b, lr
    eor     \a, \a, lr, lsl #\distance
.endm

.macro exchange_four distance, mask, a, b, c, d, e, f, g, h
    exchange \a, \b, \distance, \mask
    exchange \c, \d, \distance, \mask
    exchange \e, \f, \distance, \mask
    exchange \g, \h, \distance, \mask
.endm

@ Turns rows into planes, and back. Row j, in r2-r9, has the low bytes of the numbers j, j + 8,
@ j + 16 and j + 24. Bits j and j + 1 of the bytes of r10 hold their high bits if j is even, and
@ bits j - 1 and j of those of r11 if it is odd. Plane k, in r2-r11, has bit k of every number.
local_function slice
    mov.w   r12, lr
    exchange_four 4, EACH_BYTE(0x0f), r2, r6, r3, r7, r4, r8, r5, r9
    exchange_four 2, EACH_BYTE(0x33), r2, r4, r3, r5, r6, r8, r7, r9
    exchange_four 1, EACH_BYTE(0x55), r2, r3, r4, r5, r6, r7, r8, r9
    exchange r10, r11, 1, EACH_BYTE(0x55)
    bx      r12
end_function slice

@ Advances the cursor r1 over the block at r0. Bit i of r2 says whether number i counts.
.macro scan
    add     lr, r0, #BLOCK
    movs    r2, #0
    .balign 4
1:  ldm.w   r0!, {r4-r7}
  .irp pair, r4, r5, r6, r7
    .irp half, 0, 16
    ubfx    r3, \pair, #\half, #LOG_N
    cmp     r3, r1
    adc     r1, r1, #0
    rrx     r2, r2
    .endr
  .endr
    cmp     r0, lr
    bne     1b
.endm

@ Leaves the low bytes of four numbers in `row`, and puts their high bits in `high`.
.macro split_row row, other, high, index
    exchange \row, \other, 8, EACH_HALF(0xff)
  .if \index == 0
    and     \high, \other, #HIGH_BITS
  .else
    and     \other, \other, #HIGH_BITS
    orr     \high, \high, \other, lsl #\index
  .endif
.endm

@ Loads rows `index` and `index` + 1 of the block below r0, in the form that `slice` takes.
.macro gather index, even, odd
    ldr     r1, [r0, #2 * \index - BLOCK]
    ldr     r12, [r0, #2 * \index + 16 - BLOCK]
    ldr     \odd, [r0, #2 * \index + 32 - BLOCK]
    ldr     lr, [r0, #2 * \index + 48 - BLOCK]
    pkhbt   \even, r1, \odd, lsl #16
    pkhtb   \odd, \odd, r1, asr #16
    pkhbt   r1, r12, lr, lsl #16
    pkhtb   r12, lr, r12, asr #16
    split_row \even, r1, r10, \index
    split_row \odd, r12, r11, \index
.endm

@ Moves the bits of each plane that r1 marks to its top, and clears the others. A bit rises by the
@ number of gaps above it, a binary digit at a time. Adding 2^k - 1 times a bit raises it by k.
.macro compress
  .irp plane, PLANE_REGISTERS
    and.w   \plane, \plane, r1
  .endr
    mvns    r1, r1
    lsrs    r1, r1, #1
    movs    r0, #1
    .balign 4
1:  eor     r12, r1, r1, lsr #1
  .irp distance, 2, 4, 8, 16
    eor     r12, r12, r12, lsr #\distance
  .endr
    bic     r1, r1, r12
  .irp plane, PLANE_REGISTERS
    and     lr, \plane, r12
    mla     \plane, lr, r0, \plane
  .endr
    mla     lr, r0, r0, r0
    adds.w  r0, r0, lr
    bpl.w   1b
.endm

@ Replaces each block by 2^k - 1 and the planes of the k numbers in it that count.
.macro slice_blocks
    movs    r0, #0
    str     r0, [sp, #CURSOR]
    mov     r0, r1
2:  ldr     r1, [sp, #CURSOR]
    add     r12, r1, #32
    scan
    sub     r12, r12, r1
    stm     sp, {r0-r2, r12}
    .balign 4
    gather  0, r2, r3
    gather  2, r4, r5
    gather  4, r6, r7
    gather  6, r8, r9
    bl      slice
    ldr     r1, [sp, #COUNTING]
    compress
    ldr     r0, [sp, #PLACE]
    ldr     r1, [sp, #DROPPED]
    ldr.w   r12, [sp, #STREAM]
  .irp plane, PLANE_REGISTERS
    lsr.w   \plane, \plane, r1
  .endr
    mov     lr, #-1
    lsr     r1, lr, r1
    sub     lr, r0, #BLOCK
    add     r12, r12, #BLOCK * SIFT_BLOCKS
    stm     lr, {r1, PLANE_REGISTERS}
    cmp     r0, r12
    bne     2b
.endm

@ Stores at lr the next words of the plane whose pieces end at r1. From the last block to the first,
@ the words rise by k bits, as a product with 2^k, and the piece enters as the carry. What leaves at
@ the top is the piece for the next run of words, or else lies beyond 2w.
.macro join_run words:vararg
  .irp word, \words
    movs    \word, #0
  .endr
    add     r0, r12, #BLOCK * SIFT_BLOCKS
    .balign 4
1:  ldr     r2, [r0, #-BLOCK]!
    ldr     r3, [r1, #-BLOCK]!
  .irp word, \words
    umaal   \word, r3, \word, r2
  .endr
  .if PLANE_WORDS > 8
    str     r3, [r1]
  .endif
    cmp     r0, r12
    bne     1b
    stm     lr!, {\words}
.endm

@ Joins the blocks' pieces of every plane, in the frame.
.macro join_planes
    ldr     r12, [sp, #STREAM]
    add     lr, sp, #PLANES
    add     r1, r12, #4
2:  add     r1, r1, #BLOCK * SIFT_BLOCKS
#if PLANE_WORDS == 8
    join_run r4, r5, r6, r7, r8, r9, r10, r11
#else
    join_run r4, r5, r6, r7, r8, r9
    add     r1, r1, #BLOCK * SIFT_BLOCKS
    join_run r4, r5, r6, r7, r8, r9
#endif
    adds    r1, #4
    add     r0, sp, #DRAWS
    cmp     lr, r0
    bne     2b
.endm

@ Stores the four numbers of a row at r0, and moves on to the next row.
.macro scatter row, high
    and     r4, \high, #HIGH_BITS
    exchange \row, r4, 8, EACH_HALF(0xff)
    strh    \row, [r0]
    strh    r4, [r0, #16]
    lsrs    \row, \row, #16
    lsrs    r4, r4, #16
    strh    \row, [r0, #32]
    strh    r4, [r0, #48]
    adds    r0, #2
    lsr     \high, \high, #2
.endm

@ Turns the joined planes back into 2w halfwords, in the output.
.macro unslice_planes
    ldr     r0, [sp, #DRAWS]
    add     r1, sp, #PLANES
2:
    .set .Lplane, 0
  .irp plane, PLANE_REGISTERS
    ldr     \plane, [r1, #4 * PLANE_WORDS * .Lplane]
    .set .Lplane, .Lplane + 1
  .endr
#if LOG_N == 9
    mov     r11, #0
#endif
    bl      slice
    push    {r2-r9}
    movs    r5, #4
1:  pop     {r2, r3}
    scatter r2, r10
    scatter r3, r11
    subs    r5, #1
    bne     1b
    adds    r0, #BLOCK - 16
    adds    r1, #4
    add     r2, sp, #PLANES + 4 * PLANE_WORDS
    cmp     r1, r2
    bne     2b
.endm

function PRIVATE(sift_draws)
    push    {r0, r1, r4-r11, lr}
    sub     sp, sp, #DRAWS
    slice_blocks
    join_planes
    unslice_planes
    ldr     r0, [sp, #CURSOR]
    add     sp, sp, #STREAM + 4
    pop     {r4-r11, pc}
end_function PRIVATE(sift_draws), stack=(STREAM+4+36+32) @ It pushes eight words more at times.
