/* SPDX-License-Identifier: MIT */
@ The products of kronecker.inc that are symmetric, c[i] = c[n - i]: how to start, and to read them.
@
@ Reversing such a product changes nothing, so its stream read downwards is the stream G. One stream
@ with digits of `width` bits, B = 2^width, thus fixes twice as many bits of each coefficient. Its
@ digit m belongs to c[width m mod n]. A product of ternaries needs only a width of 6. That takes 6
@ components, which the two real rows give: 8 leaves in place of 20.

@ Adds up the bits of each nibble of x. It needs r11 = EACH_BYTE(0x55), and uses r8.
.macro count_in_nibbles x
    and     r8, r11, \x, lsr #1
    sub.w   \x, \x, r8
    and     r8, \x, #EACH_BYTE(0xcc)
    sub.w   \x, \x, r8
    add.w   \x, \x, r8, lsr #2
.endm

@ kron_ternary_start: returns c[0] exactly, for the frame's two pairs of planes. It is s[0] t[0]
@ plus the sum of s[i] t[n - i], in which digit n counts as 0. r0 goes up s, r1 goes down t, and
@ r2 and r3 hold the word of t above, reversed.
.set KRON_TOP_BIT, KRON_N % 32

begin_pass kron_ternary_start
    add     r0, sp, #KRON_AT_REVERSED
    mov.w   r1, r0
    ldrd    r4, r5, [r0]
    ldrd    r6, r7, [sp, #KRON_AT_PLANES]
  .irp word, r4, r5, r6, r7
    and     \word, \word, #1
  .endr
    add.w   r4, r4, r5
    add.w   r6, r6, r7
    sub.w   r4, r4, #1
    sub.w   r6, r6, #1
    mul     r9, r4, r6
    mov     r11, #EACH_BYTE(0x55)
    mov.w   r12, #0
    add     r10, r0, #8 * KRON_WORDS
    ldmdb   r1!, {r2, r3}
    rbit    r2, r2
    rbit    r3, r3
1:  lsr.w   r6, r2, #31 - KRON_TOP_BIT
    lsr.w   r7, r3, #31 - KRON_TOP_BIT
    ldr     r3, [r1, #-4]               @ The last round reads below t, but meets only zeros of s.
    ldr     r2, [r1, #-8]!
    ldr.w   r5, [r0, #4]
    ldr     r4, [r0], #8
    rbit    r2, r2
    rbit    r3, r3
    orr     r6, r6, r2, lsl #KRON_TOP_BIT + 1
    orr     r7, r7, r3, lsl #KRON_TOP_BIT + 1
    orn     r4, r4, r5                  @ where s is not 0
    orn     r6, r6, r7
    and.w   r4, r4, r6
    eor.w   r5, r5, r7                  @ where the signs differ
    bic.w   r6, r4, r5                  @ The planes of the terms add up to each term plus 1.
    and.w   r7, r4, r5
    mvn.w   r7, r7
    count_in_nibbles r6
    count_in_nibbles r7
    add.w   r6, r6, r7
    and     r7, r6, #EACH_BYTE(0x0f)
    and     r6, r6, #EACH_BYTE(0xf0)
    add.w   r6, r7, r6, lsr #4
    usada8  r9, r6, r12, r9
    cmp.w   r0, r10
    bne.w   1b
    subw    r0, r9, #32 * KRON_WORDS
end_pass kron_ternary_start

@ kron_short_start: returns c[0] less a multiple of B - 1, for the symmetric coefficients at r0 and
@ r1. That multiple is near the mean of c, which is a(1) b(1) / n. It centres the carries, and adds
@ only a multiple of 1 + x + ... + x^(n-1). r7, r8 and r9 sum a b, a and b.
.macro moments_load
    ldr     r3, [r0], #4
    ldr     r4, [r1], #4
.endm

.macro moments_work
    smlad   r8, r3, r12, r8
    smlad   r9, r4, r12, r9
    smlad   r7, r3, r4, r7
.endm

begin_pass kron_short_start
    ldrh.w  r5, [r0]
    ldrh.w  r6, [r1]
    set_each 0, r7, r8, r9
    set_each EACH_HALF(1), r12
    stream  (KRON_N/4), 8, moments_load, moments_work, start_store
    ldrh.w  r3, [r0]
    ldrh.w  r4, [r1]
    moments_work
    mul     r3, r5, r6                  @ Every term but the first occurs twice.
    rsb     r7, r3, r7, lsl #1
    rsb     r8, r5, r8, lsl #1
    rsb     r9, r6, r9, lsl #1
    set_word r3, KRON_MEAN_FACTOR
    lsl.w   r8, r8, #8
    lsl.w   r9, r9, #8
    umull   r4, r8, r8, r3
    umull   r4, r8, r8, r9
    rsb     r8, r8, r8, lsl #12
    sub.w   r0, r7, r8
end_pass kron_short_start

@ Let c have the digit f on the way up, with carries u in and u' out, and the digit g on the way
@ down, with carries v' in and v out. Then c = f - u + B u' = g - v' + B v, and so
@ v' + B u' = u + B v - f + g. The carries are below B / 2 in size, and are kept with B / 2 added:
@ r8 is v + B u, and r9 is v. Digits come 24 bits at a time, in r4 upwards and in r5 downwards.
.macro symmetric_digit size, width, j
    ubfx    r12, r5, #24 - \width - \width * \j % 24, #\width
    add.w   r12, r12, r9, lsl #\width
    ubfx    r9, r4, #\width * \j % 24, #\width
    add.w   r8, r12, r8, lsr #\width
    sub.w   r8, r8, r9
    ubfx    r9, r8, #0, #\width
    sub.w   r12, r12, r9                @ c + (B - 1) B / 2
  .if \size == 2
    .set .Lbias, (((1 << \width) - 1) << (\width - 1)) % (1 << KRON_LOG_Q)
    .if .Lbias
    sub     r12, r12, #.Lbias
    .endif
    ubfx    r12, r12, #0, #KRON_LOG_Q
    put_twice strh, (2*\width), \j
  .else
    mla     r12, r12, r10, r11          @ as in read_digit
    lsr.w   r12, r12, #30
    put_twice strb, \width, \j
  .endif
.endm

.macro put_twice store, stride, j
  .if \j < 3
    \store\().w r12, [r2, #\stride * (\j + 1)]
    \store  r12, [r3, #-\stride * (\j + 1)]
  .else
    \store  r12, [r2, #4 * \stride]!
    \store  r12, [r3, #-4 * \stride]!
  .endif
.endm

.macro fetch_digits
    ldr     r4, [r0], #3
    ldr     r5, [r1], #-3
    lsr.w   r4, r4, r6
    lsr.w   r5, r5, r7
.endm

@ Calls the loop of read_symmetric_stream for the next *lap*: the digits from .Ldigit on, until
@ their places pass the end of r. The lap enters the loop so as to end with a whole group of four.
.macro next_lap size, width, start, loop
    .set .Lplace, \width * .Ldigit % KRON_N
    .set .Lcount, (KRON_N - .Lplace + \width - 1) / \width
    .set .Lskip, 3 - (.Lcount + 3) % 4
    .set .Lbit, \width * .Ldigit - \width * .Lskip % 24
    .set .Lup, 8 * \start + .Lbit
    .set .Ldown, 8 * \start - .Lbit + \width - 24
    .set .Lplace, .Lplace - \width * (.Lskip + 1)
    ldr.w   r3, [sp, #KRON_STREAM + KRON_AT_R]
    add_signed r2, r3, (\size*.Lplace)
    addw    r3, r3, #\size * (KRON_N - .Lplace)
    addw    r0, sp, #.Lup / 8
    addw    r1, sp, #.Ldown / 8
    movw    r6, #.Lup % 8 + 256 * ((.Lcount - 1) / 4)   @ A shift ignores this count of groups.
    mov.w   r7, #.Ldown % 8
    fetch_digits
  .irp j, 0, 1, 2, 3
    .if \j == .Lskip
    to_lap_entry \loop, \j
    .endif
  .endr
    .set .Ldigit, .Ldigit + .Lcount
.endm

@ Writes entries of `size` bytes to r, from the stream whose digit 0 lies `start` bytes above sp.
@ Half of the digits are read, and each coefficient goes to both its places.
.macro read_symmetric_stream size, width, start
    ldr     r3, [sp, #\start]
    ldr     r4, [sp, #KRON_STREAM + KRON_AT_START]
    ubfx    r3, r3, #0, #\width
    sub.w   r3, r3, r4                  @ f - c, at the digit where the two ways meet
    sbfx    r8, r3, #0, #\width         @ u
    sub.w   r9, r8, r3
    asr.w   r9, r9, #\width             @ u', which here is v
    add.w   r8, r8, #1 << (\width - 1)
    add.w   r9, r9, #1 << (\width - 1)
    add.w   r8, r9, r8, lsl #\width
  .if \size == 1
    mov     r10, #0x55555555
    mov     r11, #1 << 27
  .endif
    .set .Ldigit, 0
  .rept \width / 2
    next_lap \size, \width, \start, .Llap\@
  .endr
    b.w     2f
    .balign 4
1:
  .irp j, 0, 1, 2, 3
    .if \width * \j % 24 == 0
    fetch_digits
    .endif
    lap_entry .Llap\@, \j
    symmetric_digit \size, \width, \j
  .endr
    subs.w  r6, r6, #256
    bpl.w   1b
    bx      lr
2:
.endm

.macro to_lap_entry loop, j
    bl      \loop\()_\j
.endm

.macro lap_entry loop, j
\loop\()_\j:
.endm
