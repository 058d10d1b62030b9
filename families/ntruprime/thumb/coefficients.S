/* SPDX-License-Identifier: MIT */
@ encode_small and decode_small of encode.h, and triple_mod3 and force_short of ring.h. Each treats
@ every coefficient alike, and takes four at a time.
@
@ Every function here:
@ In:     r0 = the output, r1 = the input. Polynomials are word-aligned. Byte strings may have any
@         alignment, and nothing past their ends is touched.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. At most 28 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "stream.inc"

@ encode_small: one product gathers four fields in its top byte. No two of its terms overlap.

.macro gather_fields
    uadd8   r3, r2, r12
    mul     r3, r3, r4
    lsr.w   r3, r3, #24
.endm

.macro store_fields
    strb    r3, [r0], #1
.endm

function PRIVATE(encode_small)
    push    {r4, lr}
    mov     r12, #EACH_BYTE(1)
    set_word r4, (1 << 24 | 1 << 18 | 1 << 12 | 1 << 6)
    stream  QUADS, 5, load_r2, gather_fields, store_fields
    ldrb    r3, [r1]
    adds    r3, #1
    strb    r3, [r0]
    pop     {r4, pc}
end_function PRIVATE(encode_small)

@ decode_small: each field moves to a byte of its own, and loses 1.

.macro load_fields
    ldrb    r2, [r1], #1
.endm

.macro spread_fields
    orr     r2, r2, r2, lsl #12
    orr     r2, r2, r2, lsl #6
    and     r2, r2, #EACH_BYTE(3)
    bic     r2, r2, r2, lsl #1      @ 3 becomes 1
    usub8   r3, r2, r12
.endm

function PRIVATE(decode_small)
    push    {lr}
    mov     r12, #EACH_BYTE(1)
    stream  QUADS, 4, load_fields, spread_fields, store_r3
    load_fields
    spread_fields
    uxtb    r2, r3
    store_last (SMALL_WORDS - QUADS)
    pop     {pc}
end_function PRIVATE(decode_small)

@ triple_mod3: centring takes t q from 3a, for t = round(3a / q). As q = 1 mod 3, that leaves -t
@ mod 3, and t is -1, 0 or 1 already. A product forms -t in byte 2 or byte 3 of a word. 3a / q is
@ never within 1 / 2q of a tie, which is over 6 / 2^16, and the product errs by less than 2 / 2^16.

#define THREE_OVER_Q ((3 << 29) / PRIME_Q * 8) /* times 2^32 */

.macro load_coefficients
    ldr.w   r4, [r1, #4]
    ldr     r2, [r1], #8
.endm

.macro count_wraps
    smlawb  r3, r5, r2, r6
    smlawt  r2, r7, r2, r8
    smlawb  r12, r5, r4, r6
    smlawt  r4, r7, r4, r8
    pkhtb   r3, r12, r3, asr #16
    pkhtb   r2, r4, r2, asr #16
    sel     r3, r2, r3
.endm

function PRIVATE(triple_mod3)
    push    {r4-r8, lr}
    mov     r2, #EACH_HALF(0xff00)
    uadd8   r2, r2, r2              @ from here on, sel takes odd bytes from its first operand
    set_word r5, (-THREE_OVER_Q)
    mov     r6, #1 << 15
    lsls    r7, r5, #8
    lsl     r8, r6, #8
    stream  SMALL_WORDS, 4, load_coefficients, count_wraps, store_r3
    pop     {r4-r8, pc}
end_function PRIVATE(triple_mod3)

@ force_short: as a byte, 0 lies 128 away from 128, and both 1 and -1 lie 127 away. So a sum of
@ distances gives the weight. The verdict goes to the GE flags, which no later step changes.

.macro select_word
    sel     r3, r4, r2
.endm

function PRIVATE(force_short)
    push    {r4-r9, lr}
    mov     r1, r0
    add     lr, r0, #PRIME_PADDED
    mov     r12, #EACH_BYTE(128)
    set_word r2, (PRIME_W - 128 * PRIME_PADDED)
    .balign 4
1:  ldm     r1!, {r4-r9}
  .irp word, r4, r5, r6, r7, r8, r9
    usada8  r2, \word, r12, r2
  .endr
    cmp     r1, lr
    bne     1b
    clz     r2, r2                  @ 32 if the weight is w
    subs    r2, #32
    asrs    r2, #31
    uadd8   r2, r2, r2

    mov     r1, r0
    mov     r4, #EACH_BYTE(1)
    stream  (PRIME_W / 4), 6, load_r2, select_word, store_r3
    load_r2
    lsrs    r4, #32 - 8 * (PRIME_W % 4)
    select_word
    store_r3
    movs    r4, #0
    stream  (QUADS - PRIME_W / 4), 8, load_r2, select_word, store_r3
    pop     {r4-r9, pc}
end_function PRIVATE(force_short)
