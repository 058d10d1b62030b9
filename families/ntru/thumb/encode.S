/* SPDX-License-Identifier: MIT */
@ The functions of encode.h in Thumb-2, but for the one in sample_fixed.S.
@
@ Every function here:
@ In:     r0 = the output, r1 = the input. Polynomials are word-aligned. Byte strings may have any
@         alignment, and nothing past their ends is touched.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "stream.inc"

@ pack3: each byte is d0 + 3 d1 + 9 d2 + 27 d3 + 81 d4, for digits below 3.
@ One product gathers d1 to d4 in its top byte. The lower bytes reach 234, and so do not carry.

.macro load_five
    ldr.w   r4, [r1, #1]
    ldrb    r3, [r1], #5
.endm

.macro weigh_five
    mul     r4, r4, r8
    add     r6, r3, r4, lsr #24
.endm

.macro store_byte
    strb    r6, [r0], #1
.endm

begin PRIVATE(pack3)
    set_word r8, (3 << 24 | 9 << 16 | 27 << 8 | 81)
    stream  NTRU_PACK3_BYTES, 5, load_five, weigh_five, store_byte
return_from PRIVATE(pack3)

@ unpack3: writes the five lowest ternary digits of each byte, whatever its value.
@ r4 is byte / 243 as a fraction, whose whole part drops out. Tripling it pushes out the digits.

.macro load_byte
    ldrb    r3, [r1], #1
.endm

.macro split_five
    mul     r4, r3, r8
  .irp place, 4, 3, 2, 1
    umull   r4, r6, r4, r9
    strb.w  r6, [r0, #\place]
  .endr
    umull   r4, r6, r4, r9
.endm

.macro store_lowest
    strb    r6, [r0], #5
.endm

begin PRIVATE(unpack3)
    set_word r8, (0xffffffff / 243 + 1)
    mov     r9, #3
    stream  NTRU_PACK3_BYTES, 3, load_byte, split_five, store_lowest
    subs    r0, #5 * NTRU_PACK3_BYTES - (NTRU_N - 1)
    clear_from (NTRU_N - 1), 1
return_from PRIVATE(unpack3)

@ Four pairs of coefficients make a group, which fills log q bytes. Words that run past the end of
@ a group are harmless in all but the tail, which has two pairs or four.
#define PAIR_BITS (2 * NTRU_LOG_Q)
#define GROUPS ((POLY_WORDS - 1) / 4)
#define TAIL_PAIRS (POLY_WORDS - 4 * GROUPS)
#define TAIL_BYTES (NTRU_PACKQ_BYTES - NTRU_LOG_Q * GROUPS)

#if NTRU_LOG_Q < 11
#error "a group must reach into its third word"
#endif

@ packq: writes coefficients 0 to n - 2, each below q, in log q bits each.
@ A dot product with r3 = (1, q) closes the gap in a pair. A group goes from r4-r7 to r8-r11.

.macro load_pairs
    ldr.w   r7, [r1, #12]
    ldr.w   r6, [r1, #8]
    ldr.w   r5, [r1, #4]
    ldr     r4, [r1], #16
.endm

.macro join_pairs
  .irp pair, r4, r5, r6, r7
    smuad   \pair, \pair, r3
  .endr
    orr     r8, r4, r5, lsl #PAIR_BITS
    lsr     r9, r5, #32 - PAIR_BITS
    orr     r9, r9, r6, lsl #2 * PAIR_BITS - 32
    lsr     r10, r6, #64 - 2 * PAIR_BITS
    orr     r10, r10, r7, lsl #3 * PAIR_BITS - 64
  .if NTRU_LOG_Q > 12
    lsr     r11, r7, #96 - 3 * PAIR_BITS
  .endif
.endm

@ Stores as much of `word`, at `offset`, as lies below `limit`.
.macro store_below limit, word, offset
  .if \limit - \offset >= 4
    str     \word, [r0, #\offset]
  .elseif \limit - \offset >= 2
    strh    \word, [r0, #\offset]
    .if \limit - \offset == 3
    lsr     \word, \word, #16
    strb    \word, [r0, #\offset + 2]
    .endif
  .elseif \limit - \offset == 1
    strb    \word, [r0, #\offset]
  .endif
.endm

.macro store_group third_limit=12, limit=NTRU_LOG_Q
    store_below \limit, r9, 4
    store_below \third_limit, r10, 8
    store_below \limit, r11, 12
    str     r8, [r0], #NTRU_LOG_Q
.endm

begin PRIVATE(packq)
    set_word r3, (NTRU_Q << 16 | 1)
    stream  GROUPS, 2, load_pairs, join_pairs, store_group
    load_pairs
  .if TAIL_PAIRS == 2
    movs    r6, #0                  @ coefficient n - 1
  .endif
    join_pairs
    store_group TAIL_BYTES, TAIL_BYTES
return_from PRIVATE(packq)

@ unpackq: undoes packq, and chooses coefficient n - 1 so that the sum of all is 0 mod q.
@ A pair fits in the word that starts at its first byte. A group goes from r4-r7 to r8-r11.
@ r2 sums the pairs, half by half, and r3 is q - 1 in each half.

.macro load_group
    ldr.w   r7, [r1, #3 * PAIR_BITS / 8]
    ldr.w   r6, [r1, #2 * PAIR_BITS / 8]
    ldr.w   r5, [r1, #PAIR_BITS / 8]
    ldr     r4, [r1], #NTRU_LOG_Q
.endm

@ Spreads the two coefficients that start at bit `shift` of a word over the halves of `pair`, and
@ adds them to r2. If the halves have room for the shift, the masking does it for free.
.macro split_pair pair, word, shift
    .set .Lshift, \shift
  .if .Lshift + NTRU_LOG_Q > 16
    lsr.w   \word, \word, #.Lshift
    .set .Lshift, 0
  .endif
    pkhbt   \pair, \word, \word, lsl #16 - NTRU_LOG_Q
  .if .Lshift
    and     \pair, r3, \pair, lsr #.Lshift
  .else
    and     \pair, r3, \pair
  .endif
    uadd16  r2, r2, \pair
.endm

.macro split_pairs
    split_pair r8, r4, 0
    split_pair r9, r5, (PAIR_BITS % 8)
    split_pair r10, r6, (2 * PAIR_BITS % 8)
    split_pair r11, r7, (3 * PAIR_BITS % 8)
.endm

.macro store_pairs
    str     r11, [r0, #12]
    str     r10, [r0, #8]
    str     r9, [r0, #4]
    str     r8, [r0], #16
.endm

.macro unpack_tail_pair index, byte
    ldr.w   r4, [r1, #\byte]
    split_pair r8, r4, (\index * PAIR_BITS - 8 * \byte)
    str     r8, [r0], #4
.endm

begin PRIVATE(unpackq)
    set_word r3, EACH_HALF(NTRU_Q - 1)
    movs    r2, #0
    stream  GROUPS, 2, load_group, split_pairs, store_pairs
  .irp index, 0, 1, 2
    .if \index < TAIL_PAIRS - 1
    unpack_tail_pair \index, (\index * PAIR_BITS / 8)
    .endif
  .endr
    unpack_tail_pair (TAIL_PAIRS - 1), (TAIL_BYTES - 4)
    add     r2, r2, r2, lsr #16
    negs    r2, r2
    ubfx    r2, r2, #0, #NTRU_LOG_Q
    stm     r0!, {r2}
    clear_from (NTRU_N + 1), 2
return_from PRIVATE(unpackq)

@ sample_iid: reduces each of n - 1 bytes mod 3.
@ A byte is congruent to the sum of its nibbles, which is at most 30.

.macro bytes_mod3
    and     r4, r8, r3, lsr #4
    mls     r3, r4, r9, r3
    mla     r3, r3, r10, r11
    and     r6, r12, r3, lsr #6
.endm

begin PRIVATE(sample_iid)
    mov     r8, #EACH_BYTE(15)
    mov     r9, #15
    mov     r10, #BYTE_THIRD
    mov     r11, #BYTE_BIAS
    mov     r12, #EACH_BYTE(3)
    stream  DIGIT_WORDS, 5, load_digits, bytes_mod3, store_digits
    clear_from (NTRU_N - 1), 1
return_from PRIVATE(sample_iid)
