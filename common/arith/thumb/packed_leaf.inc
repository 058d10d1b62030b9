/* SPDX-License-Identifier: MIT */
@ The schoolbook leaf of packed.inc.
@
@ The product of a matrix word and a vector word spans two output words. So five neighbouring
@ diagonals add into six accumulators, and each vector word (a row) costs two loads for five
@ multiplications. Strips of five run from the top down, each handing its lowest word to the next.
@
@     r0-r5   accumulators      r6-r10  matrix words, in rotation      r11  the vector word
@     r12     matrix pointer    lr      vector pointer
@     stack   the start of r, where the strip's outputs go, the end of v

.macro multiply_row first, then, t0, t1, t2, t3, t4
    \first  r0, r1, \t0, r11
    \first  r2, r3, \t2, r11
    \then   r1, r2, \t1, r11
    \then   r3, r4, \t3, r11
    \then   r4, r5, \t4, r11
.endm

@ Multiplies the next vector word by five matrix words, of which t0 is new. Row 0 starts the sums.
.macro packed_row modulus, row, t0, t1, t2, t3, t4
    ldr     \t0, [r12], #-4
    ldr     r11, [lr], #4
    .if \modulus\()_SIGNED
    multiply_row smlal, smlal, \t0, \t1, \t2, \t3, \t4
    .elseif \row == 0
    multiply_row umull, umlal, \t0, \t1, \t2, \t3, \t4
    .else
    multiply_row umlal, umlal, \t0, \t1, \t2, \t3, \t4
    .endif
.endm

@ Does `count` rows from row `first` on. It folds the sums whenever their lanes are full, which is
@ first after `room` rows, and after the last row if that `closes` them.
.macro packed_rows modulus, first, count, room, closes=1
    .set .Lrow, \first
    .set .Lroom, \room
    .rept \count
    .if .Lrow % 5 == 0
    packed_row \modulus, .Lrow, r6, r7, r8, r9, r10
    .elseif .Lrow % 5 == 1
    packed_row \modulus, .Lrow, r10, r6, r7, r8, r9
    .elseif .Lrow % 5 == 2
    packed_row \modulus, .Lrow, r9, r10, r6, r7, r8
    .elseif .Lrow % 5 == 3
    packed_row \modulus, .Lrow, r8, r9, r10, r6, r7
    .else
    packed_row \modulus, .Lrow, r7, r8, r9, r10, r6
    .endif
    .set .Lrow, .Lrow + 1
    .set .Lroom, .Lroom - 1
    .if .Lroom == 0 || (\closes && .Lrow == \first + \count)
    .irp x, r0, r1, r2, r3, r4, r5
    \modulus\()_fold \x, r11
    .endr
    .set .Lroom, \modulus\()_ROWS
    .endif
    .endr
.endm

@ Loads the four matrix words that the first row of a strip finds in place.
.macro load_diagonals
    ldr.w   r7, [r12, #4]
    ldr.w   r8, [r12, #8]
    ldr.w   r9, [r12, #12]
    ldr.w   r10, [r12, #16]
.endm

@ Loops to label 2 until lr has reached the end of v, which is kept `end` bytes above sp.
.macro until_last_row end=8
    ldr     r11, [sp, #\end]
    cmp.w   lr, r11
    bne.w   2b
.endm

@ Does a strip's rows as a few leading ones and then a loop, since all of them in a line would not
@ fit the flash's cache. Each turn ends in a fold, so it is the longest that the lanes allow,
@ or a multiple of five rows if that needs no more turns. Any other length upsets the rotation of
@ the matrix words, and has to load them again.
.macro folding_turns modulus, rows
    .set .Lturns, 0
    .set .Llength, \modulus\()_ROWS
    .rept \modulus\()_ROWS
    .if .Llength + (\rows - 1) % .Llength + 1 <= \modulus\()_FIRST_ROWS
    .if .Lturns == 0 || (.Llength % 5 == 0 && (\rows - 1) / .Llength == .Lturns)
    .set .Lturn, .Llength
    .set .Lturns, (\rows - 1) / .Llength
    .endif
    .endif
    .set .Llength, .Llength - 1
    .endr
    .set .Llead, \rows - .Lturns * .Lturn
    packed_rows \modulus, first=0, count=.Llead, room=\modulus\()_FIRST_ROWS, closes=0
2:
    .if .Lturn % 5
    load_diagonals
    packed_rows \modulus, first=5, count=.Lturn, room=.Lturn
    .else
    packed_rows \modulus, first=.Llead, count=.Lturn, room=.Lturn
    .endif
    until_last_row
.endm

@ Stores the strip, and goes on to the next or returns.
.macro end_strip rows
    ldr     r6, [sp, #4]
    ldr     r7, [sp]
    stmdb   r6!, {r1-r5}
    str     r6, [sp, #4]
    cmp     r6, r7
    addw    r12, r12, #4 * (\rows - 5)
    bne.w   1b
    add     sp, #12
    pop     {r4-r11, pc}
.endm

@ Defines a leaf. Its matrix need not be square: v has `rows` words, r has `words`, and t has both.
.macro packed_leaf name, modulus, words, rows
    .set .Lstrips, \words / 5 + 1       @ diagonal -1 also reaches word 0
    .if \modulus\()_ROWS == 0 && \rows > \modulus\()_FIRST_ROWS
    .error "too many rows for an exact sum"
    .endif
    function \name
    push.w  {r4-r11, lr}
    addw    r12, r1, #4 * (\rows + 5 * .Lstrips - 6)
    addw    r1, r0, #20 * .Lstrips
    addw    lr, r2, #4 * \rows
    push    {r0, r1, lr}
    .if \modulus\()_SIGNED
    mov.w   r0, #0x80808080
    .else
    movs    r0, #0
    .endif
    .balign 4
1:  subw    lr, lr, #4 * \rows
    mov.w   r5, r0
    .if \modulus\()_SIGNED              @ a bias keeps each lane from borrowing
    mov.w   r0, #0x80808080
    .irp x, r1, r2, r3, r4
    mov     \x, r0
    .endr
    .else
    mov.w   r4, #0
    .endif
    load_diagonals
    .if \modulus\()_ROWS == 1           @ all rows are alike, so they can loop
    .set .Llead, (\rows - 1) % 5 + 1
    packed_rows \modulus, first=0, count=.Llead, room=1
2:  packed_rows \modulus, first=.Llead, count=5, room=1
    until_last_row
    .elseif \rows > \modulus\()_FIRST_ROWS
    folding_turns \modulus, \rows
    .else
    packed_rows \modulus, first=0, count=\rows, room=\modulus\()_FIRST_ROWS
    .endif

    end_strip \rows
    end_function \name
.endm

@ Defines a leaf that takes little flash, for unsigned digits, and any size:
@
@ void name(uint32_t t[], const uint32_t v[rows], size_t rows, size_t strips)
@
@ It loops over `turn` rows, which divides `rows`. The product goes to t + rows, since a strip
@ overwrites only words of t that it has finished with.
.macro packed_loop name, modulus, turn
    function \name
    lsls    r2, #2
    adds    r0, r2
    adds    r2, r1
    push    {r0-r2, r4-r11, lr}         @ where the product starts, and both ends of v
    add     r3, r3, r3, lsl #2
    add     r6, r0, r3, lsl #2
    movs    r0, #0
1:  push    {r6}                        @ where the strip's outputs end
    sub     r12, r6, #4 * 6
    ldr     lr, [sp, #8]
    mov     r5, r0
    .irp x, r0, r1, r2, r3, r4
    movs    \x, #0
    .endr
    load_diagonals
    .balign 4
2:  packed_rows \modulus, first=5, count=\turn, room=\modulus\()_ROWS
    until_last_row 12
    pop     {r6}
    ldr     r7, [sp]
    stmdb   r6!, {r1-r5}
    cmp     r6, r7
    bne     1b
    pop     {r0-r2, r4-r11, pc}
    end_function \name, stack=(4*13)
.endm
