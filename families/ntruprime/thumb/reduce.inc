/* SPDX-License-Identifier: MIT */
@ Reductions mod q.

#include "rows.h"
#include "common/base/thumb.inc"
#include "slots.inc"

@ q is its own inverse to 3 bits, which each of Newton's steps doubles.
.set .Lq_inverse, PRIME_Q
.rept 4
.set .Lq_inverse, (.Lq_inverse * (2 - PRIME_Q * .Lq_inverse)) & 0xffffffff
.endr

@ Loads 1/q mod 2^32.
.macro load_q_inverse register
    movw    \register, #.Lq_inverse & 0xffff
    movt    \register, #.Lq_inverse >> 16
.endm

@ Replaces any x by -x / 2^32 mod q, centred (Plantard, "Efficient word size modular arithmetic").
.macro plantard x, q_inverse, q
    mul     \x, \x, \q_inverse
    smmulr  \x, \x, \q
.endm

@ Loads the register that `montgomery` needs: q in the top half, and -1/q mod 2^16 below it.
.macro load_modulus modulus
    movw    \modulus, #-.Lq_inverse & 0xffff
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
