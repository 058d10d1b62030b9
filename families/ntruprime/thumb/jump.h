/* SPDX-License-Identifier: MIT */
/* A jump: up to ROW division steps mod q, on the front of f and g. Assembly includes this too. */
#ifndef NTRUPRIME_JUMP_H
#define NTRUPRIME_JUMP_H

#include "rows.h"

/* A jump works on a tape of words. Each holds a coefficient of f, or of its cofactor, below the
 * same one for g. None is negative. From left to right: room, the cofactors of the first g, f and
 * g, two zeros, and the cofactors of the first f. Cofactors end at a fixed place and grow to the
 * left, by as much as f and g shrink. The steps cancel whatever f and g pass to their left. */
#define TAPE_G_COFACTORS (ROW + 1)
#define TAPE_REMAINDERS (TAPE_G_COFACTORS + 1)
#define TAPE_F_COFACTORS (TAPE_REMAINDERS + ROW + 2)

#ifndef __ASSEMBLER__
#define divsteps_q PRIVATE(divsteps_q)

/* Takes an even number of steps, from an odd delta, and returns the new one. */
int32_t divsteps_q(uint32_t tape[TAPE_F_COFACTORS + 1], int32_t delta, size_t steps);
#endif

#endif
