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

.macro packed_row modulus, t0, t1, t2, t3, t4
    ldr     \t0, [r12], #-4
    ldr     r11, [lr], #4
    .if \modulus\()_SIGNED
    multiply_row smlal, smlal, \t0, \t1, \t2, \t3, \t4
    .elseif .Lrow == 0
    multiply_row umull, umlal, \t0, \t1, \t2, \t3, \t4
    .else
    multiply_row umlal, umlal, \t0, \t1, \t2, \t3, \t4
    .endif
    .set .Lrow, .Lrow + 1
    .set .Lroom, .Lroom - 1
    .if .Lroom == 0 || .Lrow == .Lrows
    .irp x, r0, r1, r2, r3, r4, r5
    \modulus\()_fold \x, r11
    .endr
    .set .Lroom, \modulus\()_ROWS
    .endif
.endm

.macro packed_rows modulus, count
    .rept \count
    .if .Lrow % 5 == 0
    packed_row \modulus, r6, r7, r8, r9, r10
    .elseif .Lrow % 5 == 1
    packed_row \modulus, r10, r6, r7, r8, r9
    .elseif .Lrow % 5 == 2
    packed_row \modulus, r9, r10, r6, r7, r8
    .elseif .Lrow % 5 == 3
    packed_row \modulus, r8, r9, r10, r6, r7
    .else
    packed_row \modulus, r7, r8, r9, r10, r6
    .endif
    .endr
.endm

.macro load_diagonals
    ldr.w   r7, [r12, #4]
    ldr.w   r8, [r12, #8]
    ldr.w   r9, [r12, #12]
    ldr.w   r10, [r12, #16]
.endm

.macro until_last_row
    ldr     r11, [sp, #8]
    cmp.w   lr, r11
    bne.w   2b
.endm

@ Stores the strip, and goes on to the next or returns.
.macro end_strip
    ldr     r6, [sp, #4]
    ldr     r7, [sp]
    stmdb   r6!, {r1-r5}
    str     r6, [sp, #4]
    cmp     r6, r7
    addw    r12, r12, #4 * (.Lrows - 5)
    bne.w   1b
    add     sp, #12
    pop     {r4-r11, pc}
.endm

@ The matrix need not be square: v has `rows` words, r has `words`, and t has both.
.macro packed_leaf name, modulus, words, rows
    .set .Lrows, \rows
    .set .Lstrips, \words / 5 + 1       @ diagonal -1 also reaches word 0
    .set .Lrow, 0
    .set .Lroom, \modulus\()_FIRST_ROWS
    function \name
    push.w  {r4-r11, lr}
    addw    r12, r1, #4 * (.Lrows + 5 * .Lstrips - 6)
    addw    r1, r0, #20 * .Lstrips
    addw    lr, r2, #4 * .Lrows
    push    {r0, r1, lr}
    .if \modulus\()_SIGNED
    mov.w   r0, #0x80808080
    .else
    movs    r0, #0
    .endif
    .balign 4
1:  subw    lr, lr, #4 * .Lrows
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
    packed_rows \modulus, ((.Lrows-1)%5+1)
2:  packed_rows \modulus, 5
    until_last_row
    .else
    packed_rows \modulus, .Lrows
    .endif

    end_strip
    end_function \name
.endm

@ The same in little flash, for unsigned digits. It loops over `turn` rows, which divides `rows`, and
@ takes the number of strips in r3. r may be t + rows: a strip writes only what it has finished with.
.macro packed_loop name, modulus, rows, turn
    .set .Lrows, \rows
    .set .Lrow, \rows - \turn
    .set .Lroom, \modulus\()_ROWS
    function \name
    push.w  {r4-r11, lr}
    add.w   r3, r3, r3, lsl #2
    add.w   r12, r1, r3, lsl #2
    addw    r12, r12, #4 * (.Lrows - 6)
    add.w   r1, r0, r3, lsl #2
    addw    lr, r2, #4 * .Lrows
    push    {r0, r1, lr}
    movs    r0, #0
1:  subw    lr, lr, #4 * .Lrows
    mov     r5, r0
    .irp x, r0, r1, r2, r3, r4
    movs    \x, #0
    .endr
    load_diagonals
2:  packed_rows \modulus, \turn
    until_last_row
    end_strip
    end_function \name
.endm
