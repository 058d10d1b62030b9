/* SPDX-License-Identifier: MIT */
/* The library's randombytes: where it draws from, and how long it takes. */
#ifndef FIRMWARE_RANDOM_H
#define FIRMWARE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Returns non-zero on failure. */
typedef int random_source(uint8_t *out, size_t len);

/* NULL stands for the hardware generator, which is also the source after a reset. */
void random_use(random_source *source);

/* All the cycles spent in randombytes so far. */
uint64_t random_cycles(void);

#endif
