/* SPDX-License-Identifier: MIT */
@ The functions of sample.h, in Thumb-2.
@
@ Every function here:
@ In:     r1 = p words of any value. What follows them is written before it is read, if at all.
@ Out:    r0 = a polynomial. Both are word-aligned.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 24 bytes of stack, plus the sort's.
@ Timing: no branch or address depends on the data.

#include "common/arith/thumb/sort.h"
#include "stream.inc"

@ Loads the next four words into r2 and r4-r6, or with ldrb just their low bytes.
.macro load_four access=ldr
    \access\().w r4, [r1, #4]
    \access\().w r5, [r1, #8]
    \access\().w r6, [r1, #12]
    \access r2, [r1], #16
.endm

@ Puts the bytes in those four registers side by side in r2.
.macro join_four
    orr     r2, r2, r4, lsl #8
    orr     r2, r2, r5, lsl #16
    orr     r2, r2, r6, lsl #24
.endm

@ small_from_words: 3 (x mod 2^30) / 2^30 is the high word of 12 (x mod 2^30).

.macro digit word
    bic     \word, \word, #3 << 30
    smmul   \word, \word, r7
.endm

.macro four_digits
  .irp word, r2, r4, r5, r6
    digit   \word
  .endr
    join_four
    usub8   r3, r2, r12
.endm

function PRIVATE(small_from_words)
    push    {r4-r7, lr}
    movs    r7, #12
    mov     r12, #EACH_BYTE(1)
    stream  QUADS, 2, load_four, four_digits, store_r3
    load_r2
    digit   r2
    subs    r2, #1
    uxtb    r2, r2
    store_last (SMALL_WORDS - QUADS)
    pop     {r4-r7, pc}
end_function PRIVATE(small_from_words)

@ short_from_words: the low two bits of a word carry its coefficient, plus 1, to a random place.

#ifdef IMPL_SORT                    /* the compact sort, which writes its own padding */
#define SORT_WORDS PRIME_P
#define SORT_ROOM 7
#else
#define IMPL_SORT ntru_m4_sort_rows
#define SORT_WORDS ((PRIME_P + SORT_ROW - 1) / SORT_ROW * SORT_ROW)
#define SORT_ROOM 0
#endif

#if SORT_WORDS + SORT_ROOM > PRIME_PADDED
#error "a sample has no room for the sort's padding"
#endif

.macro tag_sign
    bic     r3, r2, #1
.endm

.macro tag_zero
    bic     r3, r2, #2
    orr     r3, r3, #1
.endm

.macro load_tags
    load_four ldrb
.endm

.macro four_tags
    join_four
    and     r2, r2, #EACH_BYTE(3)
    usub8   r3, r2, r12
.endm

function PRIVATE(short_from_words)
    push    {r0, r1, r4-r6, lr}
    mov     r0, r1
    stream  PRIME_W, 6, load_r2, tag_sign, store_r3
    stream  (PRIME_P - PRIME_W), 8, load_r2, tag_zero, store_r3
    mov     r2, #-1                 @ the padding sorts last
    fill_words r2, 0, (SORT_WORDS - PRIME_P)

    ldr     r0, [sp, #4]
    movw    r1, #SORT_WORDS
    bl      IMPL_SORT

    pop     {r0, r1}
    mov     r12, #EACH_BYTE(1)
    stream  QUADS, 3, load_tags, four_tags, store_r3
    load_r2
    and     r2, r2, #3
    subs    r2, #1
    uxtb    r2, r2
    store_last (SMALL_WORDS - QUADS)
    pop     {r4-r6, pc}
end_function PRIVATE(short_from_words)

@ uniform_from_words: a quotient by floor(2^32 / q) falls short by at most 1. So the remainder is
@ below 2q, and one selection reduces two of them.

inverse .req r5
modulus .req r6
moduli  .req r7                 @ the halves (q, q)
centre  .req r12                @ the halves (k, k)

.macro load_pair
    ldr.w   r4, [r1, #4]
    ldr     r2, [r1], #8
.endm

.macro reduce_pair
  .irp word, r2, r4
    umull   r8, r3, \word, inverse
    mls     \word, r3, modulus, \word
  .endr
    pkhbt   r2, r2, r4, lsl #16
    usub16  r3, r2, moduli
    sel     r3, r3, r2
    ssub16  r3, r3, centre
.endm

function PRIVATE(uniform_from_words)
    push    {r4-r8, lr}
    set_word inverse, (0xffffffff / PRIME_Q)
    movw    modulus, #PRIME_Q
    set_word moduli, EACH_HALF(PRIME_Q)
    set_word centre, EACH_HALF(PRIME_K)
    stream  (PRIME_P / 2), 5, load_pair, reduce_pair, store_r3
    load_r2
    reduce_pair
    uxth    r2, r3
    store_last (POLY_WORDS - PRIME_P / 2)
    pop     {r4-r8, pc}
end_function PRIVATE(uniform_from_words)
