/* SPDX-License-Identifier: MIT */
@ The products of the implementation `small`.
@ They have no layers of splits below the first, so they need no scratch.

#include "packed_rows.h"
#include "common/arith/thumb/packed.inc"
#include "common/arith/thumb/tmvp.inc"

#define PART ((NTRU_N + 29) / 30 * 6)

    tmvp_frugal_ring (5 * PART), (PART), PRIVATE(mul_q), NTRU_N, NTRU_Q

    packed_matrix PRIVATE(nibble_matrix), (ROWS / 2), NTRU_N, 4
    packed_matrix PRIVATE(byte_matrix), (ROWS), NTRU_N, 8
    packed_loop PRIVATE(mod2_strips), mod2, (ROWS / 2), 5
    packed_loop PRIVATE(mod3_strips), mod3, (ROWS), 10
    packed_loop PRIVATE(mod8_strips), mod8, (ROWS), 5
    packed_loop PRIVATE(bits_strips), bits, (ROWS), 5
