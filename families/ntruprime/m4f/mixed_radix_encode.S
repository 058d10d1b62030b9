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

.macro merge_run pairs, high_radix
  .if \pairs
    shed    (.Lradix * \high_radix)
    movs    r7, #\pairs
    call_for_shed merge
  .endif
.endm

@ One pass over the list that list_after has described.
.macro merge_pass
    ldr     from, [sp]
    mov     to, from
    movt    weights, #.Lradix
    merge_run ((.Lcount - 1) / 2), .Lradix
  .if .Lcount % 2
    ldrh    value, [from]
    strh    value, [to]
  .else
    merge_run 1, .Llast
  .endif
.endm

@ The first two passes, a quad at a time. Its coefficients come in r6 and r7.

first       .req r8             @ the two merged pairs
second      .req r9
inner_bytes .req r10
factors     .req r11            @ the halves (a third, the inner radix)
offset      .req r12

@ As p = 1 mod 4, the first two passes turn each quad into one value and leave the last coefficient
@ alone. The outer pass sheds .Louter_shed bytes a pair. The inner one, on values of radix
@ .Linner_radix, sheds .Linner_shed bytes a pair, from byte .Linner_start on.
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
.macro merge_coefficients result, pair
  .if .Lrounded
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

.macro merge_quad
    merge_coefficients first, r6
    merge_coefficients second, r7
  .if .Louter_shed == 2
    smultt  merged, second, factors
  .else
    lsr.w   merged, second, #8
    smulbt  merged, merged, factors
  .endif
    add.w   merged, merged, first, lsr #8 * .Louter_shed
    lsr.w   value, merged, #8 * .Linner_shed
.endm

.macro store_quad
    shed_bytes str, .Louter_shed, second, [bytes, #.Louter_shed]
    shed_bytes str, .Louter_shed, first, [bytes], #2 * .Louter_shed
    shed_bytes str, .Linner_shed, merged, [inner_bytes], #.Linner_shed
    strh    value, [to], #2
.endm

.macro encoder name, radix, length
function \name
    push    {r1, r4-r11, lr}
    .set .Lrounded, \radix != PRIME_Q
    quad_passes \radix
    mov     to, from
    addw    inner_bytes, bytes, #.Linner_start
    set_word weights, (\radix << 16 | 1)
    set_word factors, (.Linner_radix << 16 | THIRD)
  .if .Lrounded
    set_word offset, ((PRIME_K + 1) * THIRD)
  .else
    set_word offset, (PRIME_K * (1 + PRIME_Q))
  .endif
    stream  QUADS, 3, load_quad, merge_quad, store_quad
    mov     bytes, inner_bytes

    ldrsh   value, [from]
  .if .Lrounded
    smlabb  value, value, factors, offset
    lsrs    value, #16
  .else
    addw    value, value, #PRIME_K
  .endif
    strh    value, [to]

    .set .Lpass, 2
  .rept PASSES - 2
    list_after .Lpass, \radix
    merge_pass
    .set .Lpass, .Lpass + 1
  .endr
    final_value \radix, \length
    shed_bytes str, .Lshed, value, [bytes]
    pop     {r1, r4-r11, pc}
end_function \name
.endm

encoder PRIVATE(encode_full), PRIME_Q, PRIME_FULL_BYTES
encoder PRIVATE(encode_rounded), PRIME_ROUNDED_RADIX, PRIME_ROUNDED_BYTES
