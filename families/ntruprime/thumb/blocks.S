/* SPDX-License-Identifier: MIT */
@ Products of blocks, each mod its own root r. See rows.h.
@
@ Both kernels read a block's words as the coefficients of a pair of polynomials mod X^WORDS - r,
@ and multiply that pair by a 2 by 2 matrix of such polynomials. A word of the matrix holds a
@ coefficient of both entries of a line, so SMLAD is never half empty.
@
@ The pair becomes the diagonals of a Toeplitz matrix in slots, which serve both lines. A line
@ lies in registers, and the diagonals pass it once for each tile of sums.
@
@ Range:  a sum of BLOCK products must fit 32 bits. Results are centred, and -2^-32 times the truth.
@ Uses:   r0 on: a line      r8 or r9 to r11: sums      r12: a diagonal      lr: the block
@         slots 0-16: the diagonals from 0 up, then those below 0

#include "reduce.inc"

#if WORDS == 7
#define LINE r0-r6
#elif WORDS == 8
#define LINE r0-r7
#elif WORDS == 9
#define LINE r0-r8
#else
#error "a line of this length does not fit the registers"
#endif

#define root r9                             /* these three last until the first line is loaded */
#define q r10
#define one_half r11
#define spare r12
#define block lr

#define next_line 17
#define next_root 18
#define blocks_end 19
#define q_inverse 20

@ Leaves r times one half of `word` in the top of `result`, centred. The root is a fraction of q, so
@ its product wraps to the remainder's fraction, which is scaled back.
.macro times_root result, word, half
    smulw\half \result, root, \word
    smlabb  \result, \result, q, one_half
.endm

.macro load_diagonals
    get_slot spare, next_root
#if IMPL_USES_FPU
    fill_slots block, WORDS, step=!
    ldmdb   block!, {LINE}
#else
    ldmia   block, {LINE}
    stmia   sp, {LINE}
#endif
    ldr     root, [spare], #4
    put_slot spare, next_root
    movw    q, #PRIME_Q
    movw    one_half, #1 << 15
    .irp i, 1, 2, 3, 4, 5, 6, 7, 8
    .if \i < WORDS
    times_root spare, r\i, b
    times_root r\i, r\i, t
    pkhtb   r\i, r\i, spare, asr #16
    put_slot r\i, (WORDS+\i-1)
    .endif
    .endr
.endm

@ These three are actions for each_sum. The first adds a sum's product on diagonal .Ldiagonal.
.macro accumulate sum, output
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7, 8
    .if \j != \output - .Ldiagonal || \j >= WORDS
    .elseif \j == 0
    smuad   \sum, spare, r\j
    .else
    smlad   \sum, spare, r\j, \sum
    .endif
    .endr
.endm

.macro to_fraction sum, output
    mul     \sum, \sum, spare
.endm

.macro store_centred sum, output
    smmulr  \sum, \sum, spare
    strh.w  \sum, [block, #4 * \output]
.endm

.macro each_sum action, first, count
    \action r11, \first
    \action r10, (\first+1)
    \action r9, (\first+2)
    .if \count == 4
    \action r8, (\first+3)
    .endif
.endm

@ Computes three or four outputs of a line, and reduces them as `plantard` does.
.macro tile first, count
    .set .Ldiagonal, \first + \count - 1
    .rept WORDS + \count - 1
    .if .Ldiagonal < 0
    get_slot spare, (2*WORDS-1+.Ldiagonal)
    .else
    get_slot spare, .Ldiagonal
    .endif
    each_sum accumulate, \first, \count
    .set .Ldiagonal, .Ldiagonal - 1
    .endr
    get_slot spare, q_inverse
    each_sum to_fraction, \first, \count
    movw    spare, #PRIME_Q
    each_sum store_centred, \first, \count
.endm

@ Defines name(row *a, const T *b, const uint32_t (*roots)[6], size_t rows), for rows > 0. The two
@ macros load the lines that give the low and the high halves of a block. Both share one copy of
@ the tiles, so that the loop fits the flash cache.
.macro block_products name, load_upper, load_lower
function \name
    push    {r4-r11, lr}
    open_slots 22
    movs    r4, #ROW_BYTES
    mla     r3, r3, r4, r0
    load_q_inverse r4
    put_slots r1, r2, next_line, next_root
    put_slots r3, r4, blocks_end, q_inverse
    mov     block, r0
    .balign 4
1:  load_diagonals
    \load_upper
2:
    .if WORDS == 9
    tile 0, 3
    tile 3, 3
    tile 6, 3
    .else
    tile 0, 4
    tile 4, (WORDS-4)
    .endif
    get_slot spare, next_line
    tst     block, #2
    bne.w   3f
    add.w   block, block, #2
    \load_lower
    b.w     2b
3:  get_slot spare, blocks_end
    add.w   block, block, #BLOCK_BYTES - 2
    cmp.w   block, spare
    bne.w   1b
    close_slots 22
    pop     {r4-r11, pc}
end_function \name, stack=(36+.Lslot_bytes)
.endm

.macro load_line
    ldmia   spare!, {LINE}
    put_slot spare, next_line
.endm

.macro load_first_line
    get_slot spare, next_line
    load_line
.endm

@ mul_block_matrices: each pair of `a` is multiplied by a block_matrix of b.
block_products PRIVATE(mul_block_matrices), load_first_line, load_line

@ Gives word i the high half of the one below it. The highest wraps, times r.
.macro raise_high_half i, below
    .if \i == WORDS - 1
    times_root spare, r\i, t
    .endif
    .if \i < WORDS
    pkhbt   r\i, r\i, \below
    .endif
.endm

.macro load_for_even
    get_slot spare, next_line
    ldmia.w spare, {LINE}
    raise_high_half 8, r7
    raise_high_half 7, r6
    raise_high_half 6, r5
    raise_high_half 5, r4
    raise_high_half 4, r3
    raise_high_half 3, r2
    raise_high_half 2, r1
    raise_high_half 1, r0
    raise_high_half 0, spare
.endm

.macro load_for_odd
    load_line
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8
    .if \i < WORDS
    ror.w   r\i, r\i, #16
    .endif
    .endr
.endm

@ mul_blocks: a = a b mod x^BLOCK - r. With X = x^2, a block is the pair of its even and odd parts,
@ and the matrix has the lines (b_even, X b_odd) and (b_odd, b_even).
block_products PRIVATE(mul_blocks), load_for_even, load_for_odd
