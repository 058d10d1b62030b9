/* SPDX-License-Identifier: MIT */
/* The steps of shuffle.c. A list of draws holds the 2w numbers that count, each below n and none
 * below its own index. Exchange i of the shuffle is between the places i and draws[i]. */
#ifndef LAC_DRAWS_H
#define LAC_DRAWS_H

#include "families/lac/sizes.h"

#define WEIGHT (2 * LAC_W)
#define SIFT_BLOCKS ((LAC_DRAWS + 31) / 32) /* a block is 32 numbers, or 16 words */

#if LAC_N == 512
#define LOG_N 9
#else
#define LOG_N 10
#endif

#if LAC_W != 128 && LAC_W != 192
#error "the kernels share out their registers for these weights"
#endif

#ifndef __ASSEMBLER__
#include "families/lac/poly.h"

#define sift_draws PRIVATE(sift_draws)
#define small_from_draws PRIVATE(small_from_draws)
#define trace_draws PRIVATE(trace_draws)

/* Runs one pass of the shuffle from cursor 0, over all 16-bit numbers of the stream, which it
 * destroys. Returns how many count. Zeros fill the list if that is less than 2w. */
uint32_t sift_draws(uint16_t draws[WEIGHT], uint32_t stream[16 * SIFT_BLOCKS]);

void small_from_draws(small *s, const uint16_t draws[WEIGHT]);

/* Replaces the draws by the positions. */
void trace_draws(uint16_t draws[WEIGHT]);
#endif

#endif
