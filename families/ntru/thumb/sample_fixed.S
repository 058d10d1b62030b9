/* SPDX-License-Identifier: MIT */
@ sample_fixed: the fixed-weight ternary polynomial of HPS, by sorting tagged random keys.
@
@ In:     r1 = words[NTRU_SORT_WORDS], word-aligned, starting with n - 1 fields of 30 bits.
@         All of it is scratch.
@ Out:    r0 = out[n - 1], digits 0, 1 and 2, word-aligned. It may be the same address as words.
@ Method: field u becomes the key 4u + tag + 2^31, whose unsigned order is the signed order that
@         the specification asks for.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 32 bytes of stack, plus the sort's.
@ Timing: no branch or address depends on the data.

#include "families/ntru/sizes.h"
#include "common/arith/thumb/sort.h"
#include "common/base/thumb.inc"

#if !NTRU_HRSS

#define KEYS (NTRU_N - 1)
#define ROWS ((KEYS + SORT_ROW - 1) / SORT_ROW)

@ The weight w is 2 short of a power of two. Rows are tagged whole, as if it were that power.
#define SIGN_ROWS ((NTRU_WEIGHT + 2) / (2 * SORT_ROW))

#if KEYS % 4 || (NTRU_WEIGHT + 2) % (2 * SORT_ROW) || 2 * SIGN_ROWS >= ROWS
#error "the sampler needs 4 | n - 1, 32 | w + 2 and w + 2 < n - 1"
#endif

from    .req r0                 @ the 15 words that hold a row's fields
to      .req r1                 @ the row's 16 keys
offset  .req r2                 @ tag + 2^31
key     .req r5
stop    .req r12

@ Stores key i + 1 and makes key i, whose field starts in word i - 1 (below) and ends in word i
@ (above).
.macro unpack_key i, above, below
    ldr     \below, [from, #4 * (\i - 1)]
    str     key, [to, #4 * (\i + 1)]
    lsrs    key, \below, #32 - 2 * \i
    eor     key, offset, key, lsl #2
    eor     key, key, \above, lsl #2 * \i + 2
.endm

@ Loads the low bytes of the next four keys into r2-r5, and moves r1 on.
.macro fetch_tags
    ldrb    r3, [r1, #4]
    ldrb    r4, [r1, #8]
    ldrb.w  r5, [r1, #12]
    ldrb    r2, [r1], #16
.endm

function PRIVATE(sample_fixed)
    push    {r0, r1, r3-r7, lr}

    @ The last row is unpacked whole, so the fields that it lacks need a value.
    movw    from, #60 * ROWS
    add     from, r1
    movs    r3, #0
    .set .Lmissing, 60 * ROWS - 15 * KEYS / 4
  .rept .Lmissing % 4 + .Lmissing / 4
    .if .Lmissing % 4
    strb    r3, [from, #-.Lmissing]
    .set .Lmissing, .Lmissing - 1
    .else
    str     r3, [from, #-.Lmissing]
    .set .Lmissing, .Lmissing - 4
    .endif
  .endr

    @ Unpack from the top down, so that a key overwrites only fields that have been read. The rows
    @ come in three ranges, with tags 0, 2 and 1.
    add     stop, r1, #64 * 2 * SIGN_ROWS
    add     to, r1, #64 * ROWS
    mov     offset, #1 << 31
    movs    r7, #2                  @ the tag of the next range of rows
    .balign 4
1:  subs    from, #60
    subs    to, #64
    ldr     r3, [from, #4 * 14]
    bic     key, r3, #3
    eors    key, offset
  .irp i, 14, 12, 10, 8, 6, 4, 2
    unpack_key \i, r3, r4
    unpack_key (\i - 1), r4, r3
  .endr
    eor     r3, offset, r3, lsl #2
    str     key, [to, #4]
    str     r3, [to]
    cmp     to, stop
    bne     1b
    sub     stop, #64 * SIGN_ROWS
    orr     offset, r7, #1 << 31
    subs    r7, #1
    bpl     1b

    @ The last key of tag 1 and the last two of tag 2 belong to the range above them.
    ldr     r3, [to, #4 * (NTRU_WEIGHT / 2)]
    ldr     r4, [to, #4 * NTRU_WEIGHT]
    ldr     r5, [to, #4 * NTRU_WEIGHT + 4]
    adds    r3, #1
    subs    r4, #2
    subs    r5, #2
    str     r3, [to, #4 * (NTRU_WEIGHT / 2)]
    str     r4, [to, #4 * NTRU_WEIGHT]
    str     r5, [to, #4 * NTRU_WEIGHT + 4]

    @ The padding sorts last.
    mov     r0, to
  .if KEYS % SORT_ROW
    movw    r1, #4 * KEYS
    add     r1, r0
    mov     r2, #-1
    mov     r3, r2
    mov     r4, r2
    mov     r5, r2
  .rept (SORT_ROW * ROWS - KEYS) / 4
    stm     r1!, {r2-r5}
  .endr
  .endif
    movw    r1, #SORT_ROW * ROWS
    bl      IMPL_SORT

    @ The tags of the sorted keys are the digits. Four are gathered at a time.
    pop     {r0, r1}
    addw    stop, r0, #KEYS - 4
    fetch_tags
    b       3f
    .balign 4
2:  fetch_tags
    str     r6, [r0], #4
3:  orr     r2, r2, r3, lsl #8
    orr     r2, r2, r4, lsl #16
    orr     r2, r2, r5, lsl #24
    and     r6, r2, #0x03030303
    cmp     r0, stop
    bne     2b
    str     r6, [r0]
    pop     {r3-r7, pc}
end_function PRIVATE(sample_fixed)

#endif
