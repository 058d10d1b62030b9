/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of lac128, as the passes of an NTT.
@
@ The prime is 24^4 + 1. Its eighth roots of unity fit 16 bits, which the first pass needs, and it
@ exceeds twice any coefficient of a product. After that pass of radix 8, one middle pass takes n =
@ 512 down to degree 8, where a further layer would cost more than it saves.
@
@ After a change, `python -m gen_table write lac128` checks the bounds and renews the twiddles.

#include "families/lac/m4f/mul.inc"
#include "ntt_twiddles.inc"

    lac_product prime=331777, middle="8", degree=8
