/* SPDX-License-Identifier: MIT */
/* What NTRUEncrypt needs of <string.h>, which Clang lacks for a bare chip. */
#ifndef NTRU_M4_EES_LIBC_H
#define NTRU_M4_EES_LIBC_H

#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t len);
void *memset(void *bytes, int value, size_t len);

#endif
