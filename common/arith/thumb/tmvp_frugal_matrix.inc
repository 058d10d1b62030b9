/* SPDX-License-Identifier: MIT */
@ One sub-matrix of tmvp_frugal.inc, made by a filter from the ten blocks of the ring's matrix.
@
@ The blocks are never written out. Those from 5 on are the polynomial, and those before are the
@ polynomial again, `gap` = 5 part - n entries on. The polynomial has either of two forms:
@
@     wide    is an array of halfwords.
@     packed  is a string of n - 1 fields of log q bits. A word that held one of the last two could
@             reach past its end, so those, and coefficient n - 1, wait in the saved r2 and r3.
@
@ Bits above log q are left in an entry. Every filter meets the same ones, so they only add a
@ multiple of q to the matrix.
@
@ A filter has the taps 1 to 7. That of 0 also has a tap 0, which is negative, and that of infinity
@ a tap 8, which is positive. Either is called the end tap.
@
@     r0, r3  two blocks      r1  the polynomial      r2  the sub-matrix      r9-r12  its sums
@     r5-r8   the end tap, and then the taps 1 to 7, in halves        r4      the end tap alone
@     lr      the bit of r1's byte at which a field starts

@ Adds x times a half of `taps` to two sums, or if it `starts` them, sets them to that.
.macro frugal_tap low, high, x, half, taps, starts=0
    .if \starts
    smulb\half \low, \x, \taps
    smult\half \high, \x, \taps
    .else
    smlab\half \low, \x, \taps, \low
    smlat\half \high, \x, \taps, \high
    .endif
.endm

@ Adds an odd block in r0, and the next in r3, to both halves of the sub-matrix. In the first half
@ each meets the tap of its number, and in the second half the tap before.
.macro frugal_taps odd, taps, next_taps, starts=0
    frugal_tap r9, r10, r0, t, \taps, \starts
    .if \odd > 1
    frugal_tap r11, r12, r0, b, \taps, \starts
    .endif
    .if \odd < 7
    frugal_tap r9, r10, r3, b, \next_taps
    .endif
    frugal_tap r11, r12, r3, t, \taps
.endm

@ Each form has three macros. `start` points r1 at the top position of block 0, `load` loads one
@ block or two, in their order, and `step` takes r1 to the position below.

.macro frugal_wide_start s
    argument \s, r1, 1, (.Lblock_\s-4-2*.Lgap_\s)
.endm

.macro frugal_wide_load s, block, x, next
    ldr.w   \x, [r1, #\block * .Lblock_\s - \block / 5 * 2 * .Ln_\s]
    .ifnb \next
    frugal_wide_load \s, (\block+1), \next
    .endif
.endm

.macro frugal_wide_step s
    subs    r1, #4
.endm

@ Block 4 ends in coefficient n - 1, so the top position takes it from the saved registers.
.macro frugal_packed_start s
    .set .Lbit, (.Lblock_\s / 2 - 2 - .Lgap_\s) * .Lbits_\s
    argument \s, r1, 1, (.Lbit/8)
    mov     lr, #.Lbit % 8
    ldr     r3, [sp, #.Lframe_\s + 8 + 2]
    frugal_word \s, 3, r0
    b       .Lspread_block_3
.endm

@ Moves r1 and lr on by so many fields.
.macro frugal_seek s, fields
    add     lr, lr, #(\fields) * .Lbits_\s
    add     r1, r1, lr, asr #3
    and     lr, lr, #7
.endm

.macro frugal_word s, block, x, later=0
    ldr.w   \x, [r1, #\block % 5 * .Lblock_\s * .Lbits_\s / 16 + \later]
.endm

@ Spreads the two fields that start at bit lr of x over its halves. Two of 13 bits overrun the word
@ if they start at bit 7, as they can before block 5. There the second is read again, a byte on.
.macro frugal_spread s, block, x
    lsr     \x, \x, lr
    .if \block < 5 && .Lbits_\s > 12
    frugal_word \s, \block, r4, later=1
    lsr     r4, r4, lr
    pkhbt   \x, \x, r4, lsl #24 - .Lbits_\s
    sxth.w  r4, r5
    .else
    pkhbt   \x, \x, \x, lsl #16 - .Lbits_\s
    .endif
.endm

@ Takes block 9 from the saved registers, from coefficient n - 3 on. From n on, any value will do.
.macro frugal_last_fields s, x
    add.w   \x, sp, #.Lblock_\s - 2 * (.Lgap_\s + 3)
    subs    \x, r2, \x
    blo     .Lblock_9_is_packed
    and     \x, \x, #4
    add     \x, sp
    ldr.w   \x, [\x, #.Lframe_\s + 8]
    b       .Lblock_9_is_loaded
.Lblock_9_is_packed:
.endm

.macro frugal_packed_load s, block, x, next
    .if \block == 5
    frugal_seek \s, .Lgap_\s
    .elseif \block == 9
    frugal_last_fields \s, \x
    .endif
    frugal_word \s, \block, \x
    .ifnb \next
    frugal_packed_load \s, (\block+1), \next
    .endif
    .if \block == 3
.Lspread_block_3:
    .endif
    frugal_spread \s, \block, \x
    .if \block == 9
.Lblock_9_is_loaded:
    .endif
.endm

.macro frugal_packed_step s
    frugal_seek \s, (-2-.Lgap_\s)
.endm

@ Makes the sub-matrix at sp, from its top position in r2 down. Only an end tap needs block 0 or 9.
.macro frugal_matrix s, form
    frugal_\form\()_start \s
    .balign 4
1:  frugal_\form\()_load \s, 3, r0, r3
    frugal_taps 3, r6, r7, starts=1
    frugal_\form\()_load \s, 1, r0, r3
    frugal_taps 1, r5, r6
    cbz     r4, 2f
    cmp.w   r4, #0
    bgt     2f
    frugal_tap r11, r12, r0, b, r5
    add.w   r0, sp, #2 * .Lgap_\s + 2   @ below this, block 0 meets only the vector's padding
    cmp     r2, r0
    blo     2f
    frugal_\form\()_load \s, 0, r0
    frugal_tap r9, r10, r0, b, r5
2:  frugal_\form\()_load \s, 5, r0, r3
    frugal_taps 5, r7, r8
    frugal_\form\()_load \s, 7, r0, r3
    frugal_taps 7, r8
    cbz     r4, 2f
    cmp.w   r4, #0
    blt     2f
    frugal_tap r9, r10, r3, b, r5
    frugal_\form\()_load \s, 9, r0
    frugal_tap r11, r12, r0, b, r5
2:  pkhbt   r9, r9, r10, lsl #16
    pkhbt   r11, r11, r12, lsl #16
    str     r11, [r2, #.Lblock_\s]
    str     r9, [r2], #-4
    frugal_\form\()_step \s
    cmp     sp, r2
    bls     1b
.endm
