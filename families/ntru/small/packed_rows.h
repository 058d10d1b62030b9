/* SPDX-License-Identifier: MIT */
/* The words of byte digits in a packed product: whole turns of its loop. Assembly includes this. */
#include "families/ntru/sizes.h"

#define ROWS ((NTRU_N + 39) / 40 * 10)
