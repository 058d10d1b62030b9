/* SPDX-License-Identifier: MIT */
/* A constant-time sort of 32-bit words for the Cortex-M4. Assembly includes this too. */
#ifndef NTRU_M4_THUMB_SORT_H
#define NTRU_M4_THUMB_SORT_H

#define SORT_ROW 16 /* words; the sort works on whole rows */

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

/* Sorts words[0..n) in ascending order as unsigned integers.
 * Needs:  n is a positive multiple of SORT_ROW; pad with 0xffffffff to get there.
 * Secret: the words. No branch or address depends on them, and the caller wipes the stack. */
void ntru_m4_sort_rows(uint32_t *words, size_t n);
#endif

#endif
