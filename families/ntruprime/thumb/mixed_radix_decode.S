/* SPDX-License-Identifier: MIT */
@ decode_full and decode_rounded: the mixed-radix code, backwards.
@
@ In:     r1 = the bytes, at any alignment and of any value.
@ Out:    r0 = a polynomial, centred and word-aligned. Each pass writes its list over the last,
@         from the top down.
@ Method: a value and its bytes make z, which splits into the halves (z mod M, z / M). One
@         multiplication by a reciprocal gives the quotient, and adding it 2^16 - M times to z
@         gives both halves. On bytes that no encoder writes the quotient can reach its own radix,
@         but never twice that, so one selection reduces it.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 36 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "mixed_radix.inc"

@ A pass with this many pairs earns a loop of its own. Without unrolling, only pass 0 does.
#define MANY_PAIRS 64

to      .req r0
bytes   .req r1
pair    .req r2
value   .req r3                 @ and then the quotient
from    .req r4
z       .req r5

@ For the radices (M, L): a reciprocal of M, 2^16 - M, and the halves (0, L).
inverse .req r8
spread  .req r9
limit   .req r10

@ Sets those three registers for M = `low_radix` and L = `high_radix`.
@ Yields: .Lshed, the bytes that such a pair has shed, and .Lshift, the reciprocal's shift.
.macro set_radices low_radix, high_radix
    shed    (\low_radix * \high_radix)
    .set .Lbound, .Lrest << (8 * .Lshed)
  .if .Lbound > 2 * \low_radix * \high_radix
    .error "one subtraction does not reduce the quotient"
  .endif
    reciprocal \low_radix, .Lbound
    set_word inverse, .Lreciprocal
    movw    spread, #65536 - \low_radix
    movt    limit, #\high_radix
.endm

@ result = the halves (merged mod M, merged / M mod L). The reciprocal's shift is a register, an
@ immediate, or absent.
.macro split result, merged, shift
    smmul   value, \merged, inverse
  .ifnb \shift
    lsr.w   value, value, \shift
  .endif
    mla     \result, value, spread, \merged
    usub16  value, \result, limit
    sel     \result, value, \result
.endm

@ The short passes. split_0, split_1 and split_2 take r7 values that have shed that many bytes
@ each. The reciprocal's shift is in r6.

.macro load_one count
  .if \count
    ldrh    value, [from, #-2]!
    shed_bytes ldr, \count, z, [bytes, #-\count]!
  .else
    ldrh    z, [from, #-2]!
  .endif
.endm

.irp count, 0, 1, 2
local_function split_\count
    load_one \count
    b.w     2f
1:  load_one \count
    str     pair, [to, #-4]!
2:
  .if \count
    orr     z, z, value, lsl #8 * \count
  .endif
    split   pair, z, r6
    subs    r7, #1
    bne     1b
    str     pair, [to, #-4]!
    bx      lr
end_function split_\count
.endr

@ Calls the routine that restores so many pairs.
.macro split_run pairs, shed, shift
  .if \pairs
    movs    r6, #\shift
    movs    r7, #\pairs
    call_for_shed split, \shed
  .endif
.endm

@ The long passes take two values at a time.

next_z    .req r6
next_pair .req r7
byte_step .req r11              @ 256
centre    .req r12              @ the halves (k, k)

@ Turns two values of pass 0 into coefficients. Rounded ones were divided by 3.
.macro to_coefficients values, pass, radix
  .if \pass == 0
    .if \radix != PRIME_Q
    add.w   \values, \values, \values, lsl #1
    .endif
    ssub16  \values, \values, centre
  .endif
.endm

.macro load_two shed
    ldr     value, [from, #-4]!
  .if \shed == 2
    ldr     next_z, [bytes, #-4]!
  .else
    ldrb    next_z, [bytes, #-1]
    ldrb    z, [bytes, #-2]!
  .endif
.endm

.macro split_one result, merged, shift, pass, radix
  .if \shift
    split   \result, \merged, #\shift
  .else
    split   \result, \merged
  .endif
    to_coefficients \result, \pass, \radix
.endm

.macro split_two shed, shift, pass, radix
  .if \shed == 2
    pkhbt   z, next_z, value, lsl #16
    pkhtb   next_z, value, next_z, asr #16
  .else
    smlabb  z, value, byte_step, z
    smlatb  next_z, value, byte_step, next_z
  .endif
    split_one pair, z, \shift, \pass, \radix
    split_one next_pair, next_z, \shift, \pass, \radix
.endm

.macro store_two
    str     next_pair, [to, #-4]
    str     pair, [to, #-8]!
.endm

@ Undoes a pass, and so restores a list of `count` values of `radix`, but for the last, whose radix
@ is `last`. It finds and leaves `to` at the list's start.
.macro split_pass pass, count, radix, last
  .if \pass == 0                        @ no sooner, since r12 may not survive a call of split_run
    set_word centre, EACH_HALF(PRIME_K)
  .endif
    addw    from, to, #2 * (\count / 2)
    addw    to, to, #4 * (\count / 2)
  .if \count % 2 == 0
    set_radices \radix, \last
    split_run 1, .Lshed, .Lshift
  .elseif \pass
    ldrh    value, [from]
    strh    value, [to]
  .else
    ldrh    pair, [from]
    to_coefficients pair, \pass, \radix
    uxth    pair, pair
    store_last (POLY_WORDS - PRIME_P / 2)
  .endif

    .set .Lpairs, (\count - 1) / 2
  .if .Lpairs
    set_radices \radix, \radix
  .endif
  .if .Lpairs >= MANY_PAIRS && .Lshed && (\pass == 0 || IMPL_UNROLL(2) > 1)
    split_run (.Lpairs % 2), .Lshed, .Lshift
    stream  (.Lpairs / 2), (1 + .Lpairs / (2 * MANY_PAIRS)), "load_two .Lshed", \
            "split_two .Lshed, .Lshift, \pass, \radix", store_two
  .elseif \pass
    split_run .Lpairs, .Lshed, .Lshift
  .else
    .error "only a long pass can make coefficients"
  .endif
.endm

@ Defines the decoder of p values of `radix`, which fill `length` bytes.
.macro decoder name, radix, length
function \name
    push    {r4-r11, lr}
    mov     limit, #0
    mov     byte_step, #256

    final_value \radix, \length
    reciprocal .Llast, (1 << (8 * .Lshed))
    addw    bytes, bytes, #.Lbytes
    shed_bytes ldr, .Lshed, z, [bytes]
    set_word inverse, .Lreciprocal
    movw    spread, #.Llast
    smmul   value, z, inverse
  .if .Lshift
    lsrs    value, #.Lshift
  .endif
    mls     value, value, spread, z
    strh    value, [to]

    .set .Lpass, PASSES
  .rept PASSES
    .set .Lpass, .Lpass - 1
    list_after .Lpass, \radix
    split_pass .Lpass, .Lcount, .Lradix, .Llast
  .endr
    pop     {r4-r11, pc}
end_function \name
.endm

decoder PRIVATE(decode_full), PRIME_Q, PRIME_FULL_BYTES
decoder PRIVATE(decode_rounded), PRIME_ROUNDED_RADIX, PRIME_ROUNDED_BYTES
