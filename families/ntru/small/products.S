/* SPDX-License-Identifier: MIT */
@ The products of the implementation `small`: mul_q and mul_packed of ring.h, and the kernels of
@ mul_digits.c.

#include "packed_rows.h"
#include "common/arith/thumb/packed.inc"
#include "common/arith/thumb/tmvp.inc"

#define PART ((NTRU_N + 39) / 40 * 8)

    packed_matrix PRIVATE(nibble_matrix), (ROWS / 2), NTRU_N, 4, turn=1
    packed_matrix PRIVATE(byte_matrix), (ROWS), NTRU_N, 8, turn=1
    packed_loop PRIVATE(mod3_strips), mod3, 10
    packed_loop PRIVATE(even_strips), even, 5

    share_section PRIVATE(mul_q)
    tmvp_frugal_ring (PART), PRIVATE(mul_q), PRIVATE(mul_packed), NTRU_N, NTRU_LOG_Q
