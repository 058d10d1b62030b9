/* SPDX-License-Identifier: MIT */
/* Helpers for code that handles secrets. */
#ifndef NTRU_M4_SECRET_H
#define NTRU_M4_SECRET_H

#include <stddef.h>
#include <stdint.h>

#include "mask.h"

/* Keeps a function apart from its callers. A stack wipe in a caller then reaches its frame, buffers
 * of different functions do not add up, and a loop has all the registers to itself. Every function
 * with a buffer needs it, even if its callers are in other files: LTO inlines across them. */
#define OWN_FRAME __attribute__((noinline))

/* Marks bytes that come from secrets, but that a specification makes public. It does nothing: the
 * audit watches for the call. */
void ntru_m4_declassify(const void *bytes, size_t len);

#endif
