/* SPDX-License-Identifier: MIT */
/* What the exported folders need of pqm4's header of this name. Its master renames the symbol. */
#include <stddef.h>
#include <stdint.h>

#define randombytes renamed_randombytes
int randombytes(uint8_t *out, size_t len);
