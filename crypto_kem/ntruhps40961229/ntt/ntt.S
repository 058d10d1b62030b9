/* SPDX-License-Identifier: MIT */
@ The product with a ternary operand of ntruhps40961229, as the passes of an NTT.
@
@ Length 2496 pads a whole product of n = 1229 very little, and stopping at degree 13 keeps it to
@ two middle passes. The last inverse middle pass reduces its sums, or the result would be
@ ambiguous.
@
@ After a change, `python -m gen_table write ntruhps40961229` checks the bounds and renews the
@ twiddles.

#include "common/base/names.h"
#include "common/arith/thumb/ntt.inc"
#include "ntt_twiddles.inc"

    ntt_product PRIVATE(ntt), edge=6, prime=10380481, middle="4, 4", degree=13, reduce=1
