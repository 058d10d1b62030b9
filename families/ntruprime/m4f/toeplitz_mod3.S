/* SPDX-License-Identifier: MIT */
@ void toeplitz_mod3(uint32_t r[w], const uint32_t t[2 w], const uint32_t v[w]), for the w words
@ of a `small`: three layers of TMVP-2 on packed digits. The method is that of packed.inc, with
@ a leaf and splits that spend more flash and the FPU on speed.
@
@ In:     bytes 0, 1 and 2; T[i][j] = t[4 w + i - j]. r overlaps neither input.
@ Out:    r = T v mod 3, as signed bytes in [-60, 120].
@ Uses:   r0-r3, r12, s0-s15, flags. Saves r4-r11 and s16-s31.
@ Stack:  152 bytes, and 29 eighths of the size of v.
@ Timing: no branch or address depends on the data.

#include "families/ntruprime/sizes.h"
#include "common/arith/thumb/packed.inc"
#include "common/arith/thumb/fpu.inc"

.set ROWS, PRIME_PADDED / 32            @ the words of a leaf
.set BLOCK, 4 * ROWS
.set FIRST_WIDTH, ROWS % 5 + 1          @ there are ROWS + 1 diagonals, from -1 on

.if ROWS > 2 * mod3_ROWS || FIRST_WIDTH == 1
.error "a leaf folds only once on its way, and its first strip needs two diagonals"
.endif

@ The leaf, r = s + T v, in strips of five diagonals from the bottom up. A product spans two words,
@ so a strip has six sums, and hands its top one to the next. Rows go in pairs, which lets two loads
@ share their first cycle and leaves room for a pointer.
@
@     r0-r5   sums      r6-r9  matrix words, word i in r(6 + i mod 4)      r10, r11  vector words
@     r12     the strip's place in t      lr  its place in r
@     s0 on   v         s29  the end of r      s30  the strip's place in s

.macro multiply_numbered low, high, matrix, vector
    umlal   r\low, r\high, r\matrix, \vector
.endm

@ Adds the product of a row on one diagonal, if the strip has that diagonal and v has that row.
.macro multiply width, diagonal, row, vector
    .if \diagonal >= 5 - \width && \row < ROWS
    .altmacro
    multiply_numbered %(\diagonal), %(\diagonal+1), %(6+((\diagonal-\row)&3)), \vector
    .noaltmacro
    .endif
.endm

.macro load_numbered register, offset
    ldr.w   r\register, [r12, #\offset]
.endm

.macro load_matrix index
    .altmacro
    load_numbered %(6+((\index)&3)), %(4*(ROWS+\index))
    .noaltmacro
.endm

@ Adds the products of a row and the next to a strip of `width` diagonals.
.macro row_pair width, row
    with_fpu_register \row, vmov, r10
    .if (\row+1) < ROWS
    with_fpu_register (\row+1), vmov, r11
    .endif
    .if \width > 2                     @ these free the registers of the two oldest matrix words
    multiply \width, 4, \row, r10
    multiply \width, 3, \row, r10
    multiply \width, 4, (\row+1), r11
    .endif
    load_matrix (5-\width-\row)
    .if (\row+1) < ROWS
    load_matrix (5-\width-(\row+1))
    .endif
    .if \width == 2
    multiply \width, 4, \row, r10
    multiply \width, 3, \row, r10
    multiply \width, 4, (\row+1), r11
    .endif
    .irp diagonal, 2, 1, 0
    multiply \width, \diagonal, \row, r10
    .endr
    .irp diagonal, 3, 2, 1, 0
    multiply \width, \diagonal, (\row+1), r11
    .endr
.endm

.macro row_pairs width, first, count
    .set .Lrow, \first
    .rept \count
    row_pair \width, .Lrow
    .set .Lrow, .Lrow + 2
    .endr
.endm

.macro fold_sums lowest, highest
    .irp i, 0, 1, 2, 3, 4, 5
    .if \i >= \lowest && \i <= \highest
    mod3_fold r\i, r10
    .endif
    .endr
.endm

@ Takes the top `width` diagonals of a strip through all the rows. A lane starts at 30 or less, and
@ a row adds at most 16. The top sum goes on unfolded, since it and the next strip's lowest share
@ those 16 between them.
.macro strip width
    .irp index, 1, 2, 3, 4
    .if \index > 5 - \width
    load_matrix \index
    .endif
    .endr
    row_pairs \width, 0, (mod3_ROWS/2)
    fold_sums (5-\width), 5
    row_pairs \width, mod3_ROWS, ((ROWS-mod3_ROWS+1)/2)
.endm

.macro first_strip below, lowest
    ldmia.w r10!, {r\lowest-r5}
    vmov    s30, r10
    mov.w   r\below, #0
    strip   FIRST_WIDTH
    fold_sums \lowest, 4
    .irp i, 1, 2, 3, 4
    .if \i >= \lowest
    str     r\i, [lr], #4
    .endif
    .endr
.endm

@ The leaf takes r0 = r, r1 = t, r2 = v and r10 = s. r is in [0, 30], as s must be, and may be s.
@ The leaf also reads the word after s, whose value does not matter. It keeps no register.
    local_function leaf
    push.w  {lr}
    with_fpu_register (ROWS-1), load_fpu_up_to, r2
    subw    r12, r1, #4 * (6 - FIRST_WIDTH)
    mov.w   lr, r0
    addw    r0, r0, #BLOCK
    vmov    s29, r0
    .if FIRST_WIDTH < 5
    .altmacro
    first_strip %(5-FIRST_WIDTH), %(6-FIRST_WIDTH)
    .noaltmacro
    .else                               @ the loop takes it, so the whole leaf fits the flash cache
    vmov    s30, r10
    subw    r12, r12, #20
    movs.w  r5, #0                      @ Z is set during the first strip alone
    .endif
1:  vmov    r10, s30
    addw    r12, r12, #20
    mov.w   r0, r5
    ldmia.w r10!, {r1-r5}
    vmov    s30, r10
    strip   5
    mov.w   r6, #0x0f0f0f0f             @ with registers to spare, a fold is one shorter
    mov.w   r7, #15
    .irp sum, r0, r1, r2, r3, r4
    and.w   r8, r6, \sum, lsr #4
    mls     \sum, r7, r8, \sum
    .endr
    .if FIRST_WIDTH < 5
    stmia.w lr!, {r0-r4}
    .else
    it      ne                          @ the first strip's lowest sum lies before r
    strne   r0, [lr], #4
    stmia.w lr!, {r1-r4}
    .endif
    vmov    r10, s29
    cmp.w   lr, r10
    bne.w   1b
    pop     {pc}
    end_function leaf

    .section .rodata.no_sums, "a", %progbits
    .type no_sums, %object
    .size no_sums, BLOCK + 4
    .balign 4
no_sums:
    .space BLOCK + 4

@ Fills the frame's blocks with differences of the matrix's blocks, and then v0 + v1. There are
@ three for A0 - A1 and A1 - A2, which overlap; or four, for A0 - A1 and A2 - A1.
.macro split_operands block, differences
    addw    r0, sp, #0
    addw    r3, sp, #\block
    mod3_prepare
    .balign 4
1:  .rept 3
    ldr.w   r5, [r1, #\block]
    ldr.w   r6, [r1, #2 * \block]
    ldr.w   r7, [r1, #3 * \block]
    ldr.w   r9, [r2, #\block]
    ldr     r4, [r1], #4
    ldr     r8, [r2], #4
    mod3_add r8, r8, r9
    str.w   r8, [r0, #\differences * \block]
    mod3_sub r4, r4, r5
    mod3_sub r8, r5, r6
    .if \differences == 4
    mod3_sub r7, r7, r6
    mod3_sub r6, r6, r5
    str.w   r7, [r0, #3 * \block]
    .else
    mod3_sub r6, r6, r7
    .endif
    str.w   r6, [r0, #2 * \block]
    str.w   r8, [r0, #\block]
    str     r4, [r0], #4
    .endr
    cmp.w   r0, r3
    bne.w   1b
.endm

@ The lowest TMVP-2 has nothing to gather: its outer products start from the middle one.
    local_function quarter
    push.w  {r0-r2, lr}
    subw    sp, sp, #5 * BLOCK
    str.w   r0, [r0, #BLOCK]            @ the word after s
    split_operands BLOCK, 4
    ldr.w   r0, [sp, #5 * BLOCK]
    addw    r2, sp, #4 * BLOCK
    movw    r10, #:lower16:no_sums
    movt    r10, #:upper16:no_sums
    bl      leaf                        @ A1 (v0 + v1)
    ldr.w   r10, [sp, #5 * BLOCK]
    ldr.w   r2, [sp, #5 * BLOCK + 8]
    addw    r0, r10, #BLOCK
    addw    r1, sp, #2 * BLOCK
    bl      leaf                        @ plus (A2 - A1) v0
    ldr.w   r10, [sp, #5 * BLOCK]
    ldr.w   r2, [sp, #5 * BLOCK + 8]
    mov     r0, r10
    mov     r1, sp
    adds    r2, #BLOCK
    bl      leaf                        @ plus (A0 - A1) v1
    addw    sp, sp, #5 * BLOCK + 12
    pop     {pc}
    end_function quarter

.macro gather middle, low, high, block
    usub8   \high, \middle, \high
    str.w   \high, [r0, #\block]
    uadd8   \low, \middle, \low
    str     \low, [r0], #4
.endm

@ Defines one of the upper TMVP-2s, on blocks of so many bytes. The routine keeps no register.
.macro split name, block, part
    local_function \name
    push.w  {r0-r2, lr}
    subw    sp, sp, #4 * \block
    split_operands \block, 3
    ldr.w   r0, [sp, #4 * \block]
    mov     r1, sp
    bl      \part                       @ (A0 - A1) v1
    ldr.w   r0, [sp, #4 * \block]
    ldr.w   r2, [sp, #4 * \block + 8]
    addw    r0, r0, #\block
    addw    r1, sp, #\block
    bl      \part                       @ (A1 - A2) v0
    ldr.w   r1, [sp, #4 * \block + 4]
    mov     r0, sp
    addw    r1, r1, #\block
    addw    r2, sp, #3 * \block
    bl      \part                       @ A1 (v0 + v1)

    ldr.w   r0, [sp, #4 * \block]
    addw    r1, sp, #0
    addw    r2, r0, #\block
    .balign 4
1:  .irp i, 3, 4, 5
    ldr     r\i, [r1], #4
    .endr
    ldr.w   r6, [r0]
    ldr.w   r7, [r0, #4]
    ldr.w   r8, [r0, #8]
    ldr.w   r9, [r0, #\block]
    ldr.w   r10, [r0, #\block + 4]
    ldr.w   r11, [r0, #\block + 8]
    gather  r3, r6, r9, \block
    gather  r4, r7, r10, \block
    gather  r5, r8, r11, \block
    cmp.w   r0, r2
    bne.w   1b
    addw    sp, sp, #4 * \block + 12
    pop     {pc}
    end_function \name
.endm

    split   half, (2 * BLOCK), quarter
    split   whole, (4 * BLOCK), half

    function PRIVATE(toeplitz_mod3)
    push    {r4-r11, lr}
    vpush   {s16-s31}
    bl      whole
    vpop    {s16-s31}
    pop     {r4-r11, pc}
    end_function PRIVATE(toeplitz_mod3), stack=(152+29*BLOCK)
