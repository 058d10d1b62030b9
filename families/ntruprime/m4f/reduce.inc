/* SPDX-License-Identifier: MIT */
@ Reductions mod q.

#include "common/arith/thumb/fpu.inc"
#include "rows.h"
#include "common/base/thumb.inc"

@ Loads the register that `montgomery` needs: q in the top half, and -1/q mod 2^16 below it.
.macro load_modulus modulus
    .set .Linverse, PRIME_Q                 @ right to 3 bits, which each of Newton's steps doubles
    .rept 3
    .set .Linverse, (.Linverse * (2 - PRIME_Q * .Linverse)) & 0xffff
    .endr
    movw    \modulus, #0x10000 - .Linverse
    movt    \modulus, #PRIME_Q
.endm

@ Leaves x / 2^16 mod q in the top half of x, at most |x| / 2^16 + q/2, and zero below it.
.macro montgomery x, spare, modulus
    smulbb  \spare, \x, \modulus
    smlabt  \x, \spare, \modulus, \x
.endm

@ Reduces two sums in that way, and packs them into the first.
.macro montgomery_pair low, high, spare, modulus
    montgomery \low, \spare, \modulus
    montgomery \high, \spare, \modulus
    pkhtb   \low, \high, \low, asr #16
.endm

@ Transposes two rows of two halfwords. `left` gets the low halves of a and b, and b the high ones.
.macro transpose left, a, b
    pkhbt   \left, \a, \b, lsl #16
    pkhtb   \b, \b, \a, asr #16
.endm
