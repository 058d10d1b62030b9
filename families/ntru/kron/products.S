/* SPDX-License-Identifier: MIT */
@ The products of ring.h that have a ternary or a short operand. Each gives the whole product,
@ whatever is needed.

#include "families/ntru/sizes.h"
#include "common/base/thumb.inc"
#include "kronecker_plan.inc"
#include "common/arith/thumb/kronecker.inc"

    kronecker_by_ternary PRIVATE(mul_ternary), NTRU_PADDED_N
    kronecker_of_ternaries PRIVATE(mul_small), 2, NTRU_PADDED_N
    kronecker_of_ternaries PRIVATE(mul_mod3), 1, NTRU_PADDED_N
    kronecker_by_short PRIVATE(mul_short), NTRU_PADDED_N
