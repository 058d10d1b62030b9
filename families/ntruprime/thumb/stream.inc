/* SPDX-License-Identifier: MIT */
@ What the steps between the products share: each streams through its operands once.
@ Inside the loops every instruction is wide, so none straddles a word.

#include "common/arith/thumb/loop.inc"
#include "families/ntruprime/sizes.h"

#define QUADS (PRIME_P / 4)     /* groups of four coefficients; one coefficient is left over */
#define SMALL_WORDS (PRIME_PADDED / 4)
#define POLY_WORDS (PRIME_PADDED / 2)

@ Stores a register in words `first` to `end` - 1, counted from r0.
.macro fill_words register, first, end
    .set .Lword, \first
  .rept \end - \first
    str     \register, [r0, #4 * .Lword]
    .set .Lword, .Lword + 1
  .endr
.endm

@ Ends a polynomial: r0 points to its last coefficient, which r2 holds, and `words` words remain.
.macro store_last words
    str     r2, [r0]
    movs    r2, #0
    fill_words r2, 1, \words
.endm

@ Most loops of `stream` load a word into r2, and store one from r3.
.macro load_r2
    ldr     r2, [r1], #4
.endm

.macro store_r3
    str     r3, [r0], #4
.endm
