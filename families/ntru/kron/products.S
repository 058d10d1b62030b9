/* SPDX-License-Identifier: MIT */
@ The products of ring.h that have a ternary operand. mul_small gives the whole product, whatever
@ is needed, and mul_digits.c calls the last one for a whole product mod 3.

#include "families/ntru/sizes.h"
#include "common/base/thumb.inc"
#include "kronecker_plan.inc"
#include "common/arith/thumb/kronecker.inc"

    kronecker_by_ternary PRIVATE(mul_ternary), NTRU_PADDED_N
    kronecker_of_ternaries PRIVATE(mul_small), 2, NTRU_PADDED_N
    kronecker_of_ternaries IMPL_WHOLE_MOD3, 1, NTRU_PADDED_N
