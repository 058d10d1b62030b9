/* SPDX-License-Identifier: MIT */
@ From the streams of kronecker.inc to coefficients. Digit m of F belongs to c[n - 2 + 12 m mod n].

@ kron_start: returns c[n - 2] exactly, for the coefficients at r1 and the digits at r2, which it
@ keeps. The streams are cyclic, so the decoder has no other place to start.
@ A digit becomes its value times 2^14, in a halfword.
.macro start_load
    ldr.w   r4, [r1, #4]
    ldr     r3, [r1], #8
    ldr     r5, [r0, #-4]!
.endm

.macro start_work
    orr     r5, r5, r5, lsr #1
    and     r6, r12, r5, lsl #14
    and     r5, r12, r5, lsl #6
    pkhbt   r7, r3, r4, lsl #16
    pkhtb   r4, r4, r3, asr #16
    smlaldx r10, r11, r7, r5
    smlaldx r10, r11, r4, r6
.endm

.macro start_store
.endm

begin_pass kron_start
    addw    r0, r2, #KRON_N - 1
    ldrb    r5, [r0]
    ldrh    r3, [r1, #2 * (KRON_N - 1)]
    mov     r12, #0xc000c000
    orr     r5, r5, r5, lsr #1
    and     r5, r12, r5, lsl #14
    smulbb  r10, r3, r5
    asr     r11, r10, #31
    stream  (KRON_N/4), 10, start_load, start_work, start_store
    lsr     r0, r10, #14
    orr     r0, r0, r11, lsl #18
end_pass kron_start

@ Runs the macro `group` on each eight digits of the stream at r0, for entries of `size` bytes at
@ r2. The group calls `put` on each result in turn. Only a group that passes the end of the array
@ checks its addresses, and the last group is such a one. lr is where those begin.
.macro scatter group, size
    .set .Lsize, \size
    addw    lr, r0, #12 * (KRON_N / 8 + 1)
    vmov    kron_stop, lr
    addw    lr, r2, #\size * (KRON_N - 84)
    addw    r2, r2, #\size * (KRON_N - 2)
    b.w     2f
    .balign 4
1:  .set .Lchecked, 0
    .set .Lput, 0
    \group
    cmp.w   r2, lr
    blo.w   1b
2:  .set .Lchecked, 1
    .set .Lput, 0
    add.w   lr, lr, #\size * 84
    \group
    sub.w   lr, lr, #\size * 84
    b.w     1b
3:
.endm

.macro put store, value
  .if .Lchecked
    cmp     r2, lr
    it      hs
    subwhs  r2, r2, #.Lsize * KRON_N
    \store  \value, [r2], #12 * .Lsize
    .if .Lput == KRON_N % 8 - 1
    vmov    \value, kron_stop
    cmp.w   r0, \value
    beq.w   3f
    .endif
  .elseif .Lput == 0
    \store  \value, [r2], #96 * .Lsize
  .else
    \store  \value, [r2, #12 * .Lsize * (.Lput - 8)]
  .endif
    .set .Lput, .Lput + 1
.endm

@ kron_decode: writes the coefficients to r2, from F at r0, G below r1, and c[n - 2] in r9.
@
@ Let c have the digit f in F, with carries u in and u' out, and -c the digit g in G, with carries
@ v' in and v out. Then c + u = f + B u' and v' - c = g + B v, so f + g - u = v' - B (u' + v).
@ The carries are below B / 2 in size, so this gives v' and u' from u and v, and then c = f - u.
@ r9 holds both as the two digits B / 2 - u and B / 2 + v. Two steps make one sum of 24 bits, whose
@ carry goes round the end.

@ sum = base + (the `width` bits at `bit` of high:low) << shift. It uses r12.
.macro add_field sum, base, shift, width, bit, low, high
  .if \bit + \width == 32 && \shift == 0
    add.w   \sum, \base, \low, lsr #\bit
  .else
    .if \bit + \width <= 32
    ubfx    r12, \low, #\bit, #\width
    .else
    lsr.w   r12, \low, #\bit
    bfi     r12, \high, #32 - \bit, #\bit + \width - 32
    .endif
    add.w   \sum, \base, r12, lsl #\shift
  .endif
.endm

@ Puts the coefficient that has B / 2 added and lies at `bit`.
.macro put_coefficient source, bit
  .if KRON_LOG_Q > 11
    sub     r12, \source, #2048 << \bit
    ubfx    r12, r12, #\bit, #KRON_LOG_Q
  .else
    ubfx    r12, \source, #\bit, #KRON_LOG_Q
  .endif
    put     strh, r12
.endm

@ The arguments locate two digits of F, and each of the two of G. Bit 12 of c is that of f - u, plus
@ the parity of u'.
.macro decode_pair f, first_g, second_g
    add_field r10, r9, 0, 24, \f
    add_field r11, r10, 0, 12, \first_g
  .if KRON_LOG_Q > 12
    eor.w   r9, r9, r11
    and     r9, r9, #1 << 12
    add.w   r10, r10, r9
  .endif
    put_coefficient r10, 0
    add_field r9, r11, 12, 12, \second_g
    bic     r10, r9, #0xff000000
    add.w   r9, r10, r9, lsr #24
  .if KRON_LOG_Q > 12
    add.w   r11, r11, r9, lsl #24
  .endif
    put_coefficient r11, 12
.endm

.macro decode_group
    ldm.w   r0!, {r3-r5}
    ldmdb   r1!, {r6-r8}
    decode_pair "0, r3", "20, r8", "8, r8"
    decode_pair "24, r3, r4", "28, r7, r8", "16, r7"
    decode_pair "16, r4, r5", "4, r7", "24, r6, r7"
    decode_pair "8, r5", "12, r6", "0, r6"
.endm

begin_pass kron_decode
    ldr.w   r3, [r0]
    ldr     r4, [r1, #-4]
    add     r9, r9, #2048
    sub.w   r3, r9, r3
    add.w   r9, r9, r4, lsr #20
    asr.w   r9, r9, #12
    rsb     r9, r9, #2048
    bfi     r3, r9, #12, #20
    mov.w   r9, r3
    scatter decode_group, 2
end_pass kron_decode

@ A product of ternaries has one signed coefficient to a digit, so rounding undoes the borrows.
@ Puts the digit that ends at bit `end` of `word`. r8 is a half of the digit's unit.
@ A residue mod 3 is the first two bits of the fraction of c / 3, once r10 has added a little.
.macro read_digit end, word, below
    add.w   r12, r8, \word, lsl #32 - \end
  .if \end <= 12
    add.w   r12, r12, \below, lsr #\end
  .endif
  .if .Lsize == 2
    and     r12, r9, r12, asr #20
    put     strh, r12
  .else
    asr.w   r12, r12, #20
    mla     r12, r12, r9, r10
    lsr.w   r12, r12, #30
    put     strb, r12
  .endif
.endm

.macro read_group
    mov.w   r6, r5
    ldm.w   r0!, {r3-r5}
    read_digit 12, r3, r6
    read_digit 24, r3
    read_digit 4, r4, r3
    read_digit 16, r4
    read_digit 28, r4
    read_digit 8, r5, r4
    read_digit 20, r5
    read_digit 32, r5
.endm

@ Writes entries of `size` bytes to r2, from F at r0.
.macro read_stream size
    ldr     r5, [r0, #-4]
    mov     r8, #1 << 19
  .if \size == 2
    movw    r9, #(1 << KRON_LOG_Q) - 1
  .else
    mov     r9, #0x55555555
    mov     r10, #1 << 27
  .endif
    .balign 4
    scatter read_group, \size
.endm
