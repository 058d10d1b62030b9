/* SPDX-License-Identifier: MIT */
@ TMVP-2 and its three leaves of 8, 10 or 12 in a straight line, under the contract of tmvp.inc.
@ Any values; no bit is lost. With w words in a block, and d[k] = t[k] - t[k + w] in words:
@
@     P = t[w..3w) (v0 + v1)      row 0 = P + d[0..2w) v1      row 1 = P - d[w..3w) v0
@
@ Method: a leaf keeps its vector in registers, and makes one output at a time from a window of the
@         matrix. The window slides one way for the odd outputs. Then the vector's high halves move
@         on by a word, and the window slides back for the even outputs. So it ends where the next
@         leaf starts. Each output is stored after the next one's loads, where that is free.
@ Uses:   registers by number, 13 being lr:
@         .Lsum, .Lfirst    the accumulator and the vector's word 0, which trade r0 and r1
@         2 to w            the vector's other words
@         w + 1 to 2w + 1   the window, with word k at k mod (w + 1)
@         The vector's address waits in r12. For w = 6 it waits in s30, and lr in s31.
@ Frame:  the three products, and d[w..2w); a block each.

row_sum .req r0
row_matrix .req r0
row_vector .req r0
row_other .req r0

.macro name_register name, number
    .unreq  \name
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12
    .if \n == \number
    \name .req r\n
    .endif
    .endr
    .if \number == 13
    \name .req lr
    .endif
.endm

.macro name_window name, k
    name_register \name, (.Lw+1+(\k)%(.Lw+1))
.endm

.macro name_vector name, j
    .if \j
    name_register \name, (\j+1)
    .else
    name_register \name, .Lfirst
    .endif
.endm

@ Makes row_other the vector's address. If that must be fetched, it goes to the register `number`.
.macro name_address number
    .if .Lw < 6
    name_register row_other, 12
    .else
    name_register row_other, \number
    vmov    row_other, s30
    .endif
.endm

@ Runs a statement for .Lj from `from` up to `below`, with row_vector as the vector's word .Lj and
@ row_matrix as the window's word `first` + .Lj.
.macro each_word from, below, first, statement:vararg
    .set .Lj, \from
    .rept \below - \from
    name_vector row_vector, .Lj
    name_window row_matrix, (\first+.Lj)
    \statement
    .set .Lj, .Lj + 1
    .endr
.endm

@ These move a register from or to the word `index` at an address.
.macro get_word register, address, index
    ldr.w   \register, [\address, #4 * \index]
.endm

.macro put_word register, address, index
    str.w   \register, [\address, #4 * \index]
.endm

@ Loads word k of t, or of the stored block of d, into the window.
.macro load_t k
    name_window row_matrix, \k
    get_word row_matrix, sp, (4*.Lw+\k)
.endm

.macro load_d k
    name_window row_matrix, \k
    get_word row_matrix, sp, (2*.Lw+\k)
.endm

.macro store_sum
    .if .Lpending >= 0
    strh.w  row_sum, [sp, #.Lpending]
    .endif
    .set .Lpending, -1
.endm

@ Computes d[k] in the window, and overwrites its word `unused`.
.macro make_d k, unused
    load_t  \k
    name_window row_other, \unused
    get_word row_other, sp, (5*.Lw+\k)
    store_sum
    usub16  row_matrix, row_matrix, row_other
.endm

@ Adds the share of the vector's words from 1 on to an output, whose window ends at word `last`.
.macro row_tail multiply, last
    .set .Lj, 1
    .rept .Lw - 1
    name_vector row_vector, .Lj
    name_window row_matrix, (\last-.Lj)
    \multiply row_sum, row_matrix, row_vector, row_sum
    .set .Lj, .Lj + 1
    .endr
.endm

@ These compute the outputs 2 .Li + 1 and 2 .Li of a product, whose matrix starts at word `first`.
.macro odd_output product, first
    store_sum
    name_vector row_vector, 0
    name_window row_matrix, (\first+.Lw+.Li)
    smuadx  row_sum, row_matrix, row_vector
    row_tail smladx, (\first+.Lw+.Li)
    .set .Lpending, 4 * (\product * .Lw + .Li) + 2
.endm

.macro even_output product, first
    store_sum
    name_vector row_vector, 0
    name_window row_matrix, (\first+.Lw+.Li)
    smulbb  row_sum, row_matrix, row_vector
    name_window row_matrix, (\first+.Li)
    smlatt  row_sum, row_matrix, row_vector, row_sum
    row_tail smlad, (\first+.Lw+.Li)
    .set .Lpending, 4 * (\product * .Lw + .Li)
.endm

@ Gives each word of the vector the high half of the word before it, and word 0 that of the last.
.macro turn_vector
    store_sum
    name_vector row_vector, 0
    name_vector row_other, (.Lw-1)
    pkhbt   row_sum, row_vector, row_other
    .set .Lj, .Lw - 1
    .rept .Lw - 1
    name_vector row_vector, .Lj
    name_vector row_other, (.Lj-1)
    pkhbt   row_vector, row_vector, row_other
    .set .Lj, .Lj - 1
    .endr
    .set .Lsum, .Lfirst
    .set .Lfirst, 1 - .Lsum
    name_register row_sum, .Lsum
.endm

@ Product 0, from t, or product 2, from d. The window comes with its words from w + 1 to 2w - 1,
@ and leaves with those from w to 2w.
.macro rising_leaf product, load
    .set .Li, 0
    .rept .Lw
    .if \product
    make_d  (2*.Lw+.Li), (.Lw+.Li)
    .else
    load_t  (2*.Lw+.Li)
    .endif
    odd_output \product, .Lw
    .set .Li, .Li + 1
    .endr
    .rept .Lw
    .set .Li, .Li - 1
    \load   (.Lw+.Li)
    .if .Li == .Lw - 1
    turn_vector
    .endif
    even_output \product, .Lw
    .endr
.endm

@ Product 1. The window comes and leaves with d[w..2w).
.macro falling_leaf
    .set .Li, .Lw - 1
    odd_output 1, 0
    .rept .Lw - 1
    .set .Li, .Li - 1
    make_d  (.Li+1), .Li
    odd_output 1, 0
    .endr
    load_t  0
    turn_vector
    get_word row_sum, sp, (5*.Lw)
    usub16  row_matrix, row_matrix, row_sum
    even_output 1, 0
    .rept .Lw - 1
    .set .Li, .Li + 1
    load_d  (.Lw+.Li)
    even_output 1, 0
    .endr
.endm

@ Stores the two rows. The last word of the first waits for the loads of the second.
.macro fused_results
    each_word 0, .Lw, 0, get_word row_vector, sp, .Lj
    each_word 0, .Lw, 0, get_word row_matrix, sp, (.Lw+.Lj)
    store_sum
    name_address .Lsum
    each_word 0, (.Lw-1), 0, uadd16 row_matrix, row_vector, row_matrix
    each_word 0, (.Lw-1), 0, put_word row_matrix, row_other, .Lj
    name_window row_sum, .Lw
    each_word (.Lw-1), .Lw, 0, uadd16 row_sum, row_vector, row_matrix
    each_word 0, .Lw, 0, get_word row_matrix, sp, (2*.Lw+.Lj)
    put_word row_sum, row_other, (.Lw-1)
    each_word 0, .Lw, 0, usub16 row_matrix, row_vector, row_matrix
    each_word 0, .Lw, 0, put_word row_matrix, row_other, (.Lw+.Lj)
.endm

.macro fused_by_rows size
    .set .Lw, \size / 4
    .set .Lstack_\size, 4 * 4 * .Lw
    .set .Lsum, 0
    .set .Lfirst, 1
    .set .Lpending, -1
    name_register row_sum, .Lsum
    subw    sp, sp, #.Lstack_\size
    .if .Lw < 6
    mov.w   r12, r0
    .else
    vmov    s30, s31, r0, lr
    .endif
    each_word 0, .Lw, 0, get_word row_vector, r0, .Lj
    each_word 0, .Lw, 0, get_word row_matrix, r0, (.Lw+.Lj)
    each_word 0, .Lw, 0, uadd16 row_vector, row_vector, row_matrix
    each_word 1, .Lw, 0, load_t (.Lw+.Lj)
    rising_leaf 0, load_t

    each_word 0, .Lw, .Lw, get_word row_vector, sp, (6*.Lw+.Lj)
    store_sum
    name_address .Lsum
    each_word 0, .Lw, .Lw, usub16 row_matrix, row_matrix, row_vector
    each_word 0, .Lw, .Lw, get_word row_vector, row_other, (.Lw+.Lj)
    each_word 0, .Lw, .Lw, put_word row_matrix, sp, (3*.Lw+.Lj)
    falling_leaf

    name_address .Lw
    each_word 0, .Lw, 0, get_word row_vector, row_other, .Lj
    rising_leaf 2, load_d

    fused_results
    addw    sp, sp, #.Lstack_\size + 2 * \size
    .if .Lw == 6
    vmov    lr, s31
    .endif
    bx      lr
.endm
