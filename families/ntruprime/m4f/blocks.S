/* SPDX-License-Identifier: MIT */
@ Products mod x^BLOCK - r, for each of a row's six blocks. See rows.h.
@
@ One factor becomes the Toeplitz matrix t[i - j] on the stack: r times the block, then the block.
@ The other, v, lies in the FPU. A tile is up to eight outputs: the even ones in r0-r3, and the odd
@ ones in r4-r7. Four words of t slide through r8-r11, and r12 and lr hold words of v.
@ Sums must fit 32 bits. Results are at most q (1/2 + |sum| / 2^33).

#include "reduce.inc"

#define WORDS (BLOCK / 2)

#define vector s18
#define matrix s19
#define roots s20
#define roots_end s21
#define q s22
#define fraction s23
#define vectors_end s24
#define vectors_bytes s25

@ Writes the matrix of the block at r1 + `from`, times x^shift. The root, r3, is a fraction of q, so
@ its product wraps to the remainder's fraction; r4 = q and r5 = 2^15 scale that back.
.macro toeplitz index, from, shift=0
    .set .Lto, \index * TOEPLITZ_BYTES + 2 * \shift
    .set .Lat, 0
    .rept WORDS
    ldr.w   r6, [r1, #\from + .Lat]
    str.w   r6, [sp, #.Lto + BLOCK_BYTES + .Lat]
    .if .Lat > 0
    str.w   r7, [sp, #.Lto + .Lat - 4]
    .elseif \shift
    strh.w  r6, [sp, #.Lto - 2]             @ loaded with its neighbour, but never used
    .endif
    smulwb  r7, r3, r6
    smulwt  r6, r3, r6
    smlabb  r7, r7, r4, r5
    smlabb  r6, r6, r4, r5
    pkhtb   r7, r6, r7, asr #16
    .set .Lat, .Lat + 4
    .endr
    str.w   r7, [sp, #.Lto + .Lat - 4]
.endm

@ Adds a word of t times word j of v to pair k, if the tile has that pair. The even output needs v
@ moved by one place, which `before` holds; its first and last words are half empty. Term number 0
@ starts the sums.
.macro accumulate pairs, number, j, k, even, odd, t, now, before
    .if \k >= \pairs
    .elseif \j == 0 && \number == 0
    smulbb  \even, \t, \now
    smuadx  \odd, \t, \now
    .elseif \j == 0
    smlabb  \even, \t, \now, \even
    smladx  \odd, \t, \now, \odd
    .elseif \j < WORDS
    smlad   \even, \t, \before, \even
    smladx  \odd, \t, \now, \odd
    .else
    smlatt  \even, \t, \before, \even
    .endif
.endm

@ Does steps j to WORDS of a term, whose matrix has the tile's diagonal at sp + `at`. Each step
@ takes one new word of t, and these are loaded two at a time.
.macro steps pairs, number, at, j, t3, t2, t1, t0, now, before
    .if \j < WORDS
    with_fpu_register \number*WORDS+\j, vmov, \now
    .endif
    .if \j > 0 && \j < WORDS
    pkhbt   \before, \now, \before
    .endif
    accumulate \pairs, \number, \j, 3, r3, r7, \t3, \now, \before
    .if \j & 1
    ldr.w   \t0, [sp, #\at - 4 * \j]
    .if \j < WORDS
    ldr.w   \t3, [sp, #\at - 4 * \j - 4]
    .endif
    .endif
    accumulate \pairs, \number, \j, 2, r2, r6, \t2, \now, \before
    accumulate \pairs, \number, \j, 1, r1, r5, \t1, \now, \before
    accumulate \pairs, \number, \j, 0, r0, r4, \t0, \now, \before
    .if \j < WORDS
    steps \pairs, \number, \at, (\j+1), \t2, \t1, \t0, \t3, \before, \now
    .endif
.endm

@ Adds to a tile the product of matrix `index` and block `number` of those in the FPU.
.macro term first_pair, pairs, index, number
    .set .Ldiagonal, (\index) * TOEPLITZ_BYTES + BLOCK_BYTES + 4 * \first_pair
    ldr.w   r8, [sp, #.Ldiagonal]
    ldr.w   r9, [sp, #.Ldiagonal + 4]
    ldr.w   r10, [sp, #.Ldiagonal + 8]
    .if \pairs > 3
    ldr.w   r11, [sp, #.Ldiagonal + 12]
    .endif
    steps \pairs, \number, .Ldiagonal, 0, r11, r10, r9, r8, r12, lr
.endm

@ Reduces pair k by Barrett's method, with r8 = q and r9 = its fraction, and stores it.
.macro store_pair pairs, k, even, odd, to
    .if \k < \pairs
    smmulr  r11, \even, r9
    mls     \even, r11, r8, \even
    smmulr  r11, \odd, r9
    mls     \odd, r11, r8, \odd
    pkhbt   \even, \even, \odd, lsl #16
    str.w   \even, [r10, #\to + 4 * \k]
    .endif
.endm

@ Computes and stores so many pairs of outputs, from `first_pair` on.
.macro tile first_pair, pairs, index, terms, to
    term \first_pair, \pairs, \index, 0
    .if \terms == 2
    term \first_pair, \pairs, \index+1, 1
    .endif
    vmov    r8, r9, q, fraction
    vmov    r10, vector
    store_pair \pairs, 0, r0, r4, \to+4*\first_pair
    store_pair \pairs, 1, r1, r5, \to+4*\first_pair
    store_pair \pairs, 2, r2, r6, \to+4*\first_pair
    store_pair \pairs, 3, r3, r7, \to+4*\first_pair
.endm

@ Multiplies `terms` matrices, from `index` on, by the blocks in the FPU, and stores the sum at
@ vector + `to`. It leaves vector in r10.
.macro block index, terms, to
    .if WORDS == 9
    tile 0, 3, \index, \terms, \to
    tile 3, 3, \index, \terms, \to
    tile 6, 3, \index, \terms, \to
    .elseif WORDS == 8 || WORDS == 7
    tile 0, 4, \index, \terms, \to
    tile 4, (WORDS-4), \index, \terms, \to
    .else
    .error "no tiles for this block length"
    .endif
.endm

@ Loads block `number`, which is 0 or 1, into the FPU.
.macro load_vector number, from
    .if WORDS == 7 && \number == 0
    vldm    \from, {s0-s6}
    .elseif WORDS == 7
    vldm    \from, {s7-s13}
    .elseif WORDS == 8 && \number == 0
    vldm    \from, {s0-s7}
    .elseif WORDS == 8
    vldm    \from, {s8-s15}
    .elseif \number == 0
    vldm    \from, {s0-s8}
    .else
    vldm    \from, {s9-s17}
    .endif
.endm

@ Begins a function with room for so many matrices, and its loop over the six roots.
.macro begin name, matrices
function \name
    push    {r4-r11, lr}
    vpush   {s16-s25}
    sub     sp, #\matrices * TOEPLITZ_BYTES
    .if \matrices > 1
    movs    r4, #ROW_BYTES
    muls    r3, r4
    vmov    vectors_bytes, r3
    .endif
    add     r3, r2, #6 * 4
    vmov    roots_end, r3
    movw    r4, #PRIME_Q
    movw    r5, #FRACTION_OF_Q & 0xffff
    movt    r5, #FRACTION_OF_Q >> 16
    vmov    q, fraction, r4, r5
    .balign 4
1:  ldr     r3, [r2], #4
    vmov    vector, r0
    vmov    matrix, roots, r1, r2
    movw    r4, #PRIME_Q
    movw    r5, #1 << 15
.endm

.macro end name, matrices
    vmov    r1, r2, matrix, roots
    vmov    r3, roots_end
    add.w   r1, r1, #BLOCK_BYTES
    cmp.w   r2, r3
    bne.w   1b
    add     sp, #\matrices * TOEPLITZ_BYTES
    vpop    {s16-s25}
    pop     {r4-r11, pc}
end_function \name, stack=(76+\matrices*TOEPLITZ_BYTES)
.endm

@ void mul_blocks(row *a, const row *b, const uint32_t roots[6]): a = a b.
begin PRIVATE(mul_blocks), 1
    toeplitz 0, 0
    load_vector 0, r0
    block 0, 1, 0
    add.w   r0, r10, #BLOCK_BYTES
end PRIVATE(mul_blocks), 1

@ void mul_block_matrices(row *vectors, const row m[4], const uint32_t roots[6], size_t rows): each
@ pair (f, g) of the rows becomes (x m0 f + x m1 g, m2 f + m3 g).
begin PRIVATE(mul_block_matrices), 4
    toeplitz 0, 0, shift=1
    toeplitz 1, ROW_BYTES, shift=1
    toeplitz 2, 2*ROW_BYTES
    toeplitz 3, 3*ROW_BYTES
    vmov    r1, vectors_bytes
    add.w   r1, r0, r1
    vmov    vectors_end, r1
2:  addw    r1, r0, #ROW_BYTES
    load_vector 0, r0
    load_vector 1, r1
    block 0, 2, 0
    block 2, 2, ROW_BYTES
    addw    r0, r10, #2 * ROW_BYTES
    vmov    vector, r0
    vmov    r1, vectors_end
    cmp.w   r0, r1
    bne.w   2b
    vmov    r1, vectors_bytes
    sub.w   r0, r0, r1
    add.w   r0, r0, #BLOCK_BYTES
end PRIVATE(mul_block_matrices), 4
