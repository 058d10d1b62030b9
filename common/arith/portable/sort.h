/* SPDX-License-Identifier: MIT */
/* A constant-time sort of 32-bit words, for any CPU. */
#ifndef NTRU_M4_PORTABLE_SORT_H
#define NTRU_M4_PORTABLE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts words[0..n) in ascending order. No branch or address depends on the words. */
void ntru_m4_sort_portable(uint32_t *words, size_t n);

#endif
