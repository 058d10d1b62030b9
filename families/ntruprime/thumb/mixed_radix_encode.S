/* SPDX-License-Identifier: MIT */
@ encode_full and encode_rounded: the mixed-radix code, forwards.
@
@ In:     r1 = a polynomial, centred and word-aligned. Each pass writes its list over the last.
@ Out:    r0 = the bytes, at any alignment.
@ Method: a pair (x, y) merges into x + radix y, which is a dot product of halves.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU. 40 bytes of stack.
@ Timing: no branch or address depends on the data.

#include "mixed_radix.inc"

bytes   .req r0
from    .req r1
merged  .req r2
value   .req r3
to      .req r4
weights .req r5                 @ the halves (1, radix)

@ The later passes. merge_0, merge_1 and merge_2 take r7 pairs, and shed that many bytes of each.

.macro store_merged count
  .if \count
    shed_bytes str, \count, merged, [bytes], #\count
  .endif
    strh    value, [to], #2
.endm

.irp count, 0, 1, 2
local_function merge_\count
    ldr     r6, [from], #4
    b.w     2f
1:  ldr     r6, [from], #4
    store_merged \count
2:  smuad   merged, r6, weights
    ubfx    value, merged, #8 * \count, #16
    subs    r7, #1
    bne     1b
    store_merged \count
    bx      lr
end_function merge_\count
.endr

@ Calls the routine that merges so many pairs of these radices.
.macro merge_run pairs, low_radix, high_radix
  .if \pairs
    shed    (\low_radix * \high_radix)
    movs    r7, #\pairs
    call_for_shed merge, .Lshed
  .endif
.endm

@ Makes one pass over a list of `count` values of `radix`, but for the last, whose radix is `last`.
.macro merge_pass count, radix, last
    ldr     from, [sp]
    mov     to, from
    movt    weights, #\radix
    merge_run ((\count - 1) / 2), \radix, \radix
  .if \count % 2
    ldrh    value, [from]
    strh    value, [to]
  .else
    merge_run 1, \radix, \last
  .endif
.endm

@ The first two passes, a quad at a time. Its coefficients come in r6 and r7.

first       .req r8             @ the two merged pairs
second      .req r9
inner_bytes .req r10
factors     .req r11            @ the halves (a third, the inner radix)
offset      .req r12

@ As p = 1 mod 4, the first two passes turn each quad into one value and leave the last coefficient
@ alone. This macro describes them, and emits no code.
@ Yields: .Louter_shed and .Linner_shed, the bytes that a pair sheds in the first pass and in the
@         second; .Linner_radix, the second's radix; and .Linner_start, the place of its bytes.
.macro quad_passes radix
    shed    (\radix * \radix)
    .set .Louter_shed, .Lshed
    .set .Linner_radix, .Lrest
    .set .Linner_start, 2 * QUADS * .Louter_shed
    shed    (.Linner_radix * .Linner_radix)
    .set .Linner_shed, .Lshed
  .if .Louter_shed == 0 || .Linner_shed == 0
    .error "the first two passes must shed bytes"
  .endif
.endm

@ (a + k + 1) / 3 is the top half of (a + k + 1) THIRD, as far as 2^15.
#define THIRD (65536 / 3 + 1)

@ Merges a pair of coefficients into `result`. Changes `value`.
.macro merge_coefficients result, pair, rounded
  .if \rounded
    smlabb  value, \pair, factors, offset
    smlatb  \pair, \pair, factors, offset
    pkhtb   \pair, \pair, value, asr #16
    smuad   \result, \pair, weights
  .else
    smlad   \result, \pair, weights, offset
  .endif
.endm

.macro load_quad
    ldr.w   r7, [from, #4]
    ldr     r6, [from], #8
.endm

.macro merge_quad rounded, outer_shed, inner_shed
    merge_coefficients first, r6, \rounded
    merge_coefficients second, r7, \rounded
  .if \outer_shed == 2
    smultt  merged, second, factors
  .else
    lsr.w   merged, second, #8
    smulbt  merged, merged, factors
  .endif
    add.w   merged, merged, first, lsr #8 * \outer_shed
    lsr.w   value, merged, #8 * \inner_shed
.endm

.macro store_quad outer_shed, inner_shed
    shed_bytes str, \outer_shed, second, [bytes, #\outer_shed]
    shed_bytes str, \outer_shed, first, [bytes], #2 * \outer_shed
    shed_bytes str, \inner_shed, merged, [inner_bytes], #\inner_shed
    strh    value, [to], #2
.endm

@ Defines the encoder of p values of `radix`, which fill `length` bytes. If `rounded`, it rounds
@ each coefficient to a multiple of 3, and encodes the third of that.
.macro encoder name, radix, length, rounded
function \name
    push    {r1, r4-r11, lr}
    quad_passes \radix
    mov     to, from
    addw    inner_bytes, bytes, #.Linner_start
    set_word weights, (\radix << 16 | 1)
    set_word factors, (.Linner_radix << 16 | THIRD)
  .if \rounded
    set_word offset, ((PRIME_K + 1) * THIRD)
  .else
    set_word offset, (PRIME_K * (1 + PRIME_Q))
  .endif
    stream  QUADS, 3, load_quad, "merge_quad \rounded, .Louter_shed, .Linner_shed", \
            "store_quad .Louter_shed, .Linner_shed"
    mov     bytes, inner_bytes

    ldrsh   value, [from]
  .if \rounded
    smlabb  value, value, factors, offset
    lsrs    value, #16
  .else
    addw    value, value, #PRIME_K
  .endif
    strh    value, [to]

    .set .Lpass, 2
  .rept PASSES - 2
    list_after .Lpass, \radix
    merge_pass .Lcount, .Lradix, .Llast
    .set .Lpass, .Lpass + 1
  .endr
    final_value \radix, \length
    shed_bytes str, .Lshed, value, [bytes]
    pop     {r1, r4-r11, pc}
end_function \name
.endm

encoder PRIVATE(encode_full), PRIME_Q, PRIME_FULL_BYTES, rounded=0
encoder PRIVATE(encode_rounded), PRIME_ROUNDED_RADIX, PRIME_ROUNDED_BYTES, rounded=1
