/* SPDX-License-Identifier: MIT */
/* Division steps on a pair of polynomials mod 2, for the Cortex-M4. */
#ifndef NTRU_M4_DIVSTEPS_MOD2_H
#define NTRU_M4_DIVSTEPS_MOD2_H

#include <stdint.h>

#define DIVSTEP_BLOCK 4 /* words of each polynomial */

/* 32 coefficients of each polynomial, with the highest in the top bit. */
typedef struct {
    uint32_t f, g;
} divstep_words;

/* Finds the choices of the next 32 steps from the top words, which hold the leading terms. `lead`
 * is the signed degree of g less that of f, and is returned as the steps leave it. All are secret.
 */
uint32_t ntru_m4_choose_divsteps(uint32_t choices[2], uint32_t f, uint32_t g, uint32_t lead);

/* Does 32 steps on the words from `first` up to `end`, which is rounded up to a whole block.
 *
 * A step has two bits of `choices`, from the top of its first word down. If the first is set, it
 * adds f to g. If the second is set, it then adds g to f. Last it shifts g up by one place, and
 * brings in the next bit of `carries`, from the top down. All that it reads may be secret. */
void ntru_m4_replay_divsteps(divstep_words *first, const divstep_words *end,
                             const uint32_t choices[2], uint32_t carries);

#endif
