/* SPDX-License-Identifier: MIT */
/* What gen_table/saber/avx2.py supplies for each prime. The sets share it. */
#ifndef SABER_AVX2_TWIDDLES_H
#define SABER_AVX2_TWIDDLES_H

#include "common/arith/avx2/ntt.h"

#define saber_twiddles ntru_m4_saber_avx2_twiddles
#define saber_over_first_prime ntru_m4_saber_avx2_over_first_prime

#define PRIMES 2
#define BLOCKS 2

/* The prime and its schedules, which must be known when the code is compiled. */
typedef struct {
    ntt_prime prime;
    uint32_t split, finish;
    uint64_t forward, inverse;
} prime_plan;

typedef struct {
    ntt_factor split, finish, scale;
    ntt_block_twiddles forward[BLOCKS], inverse[BLOCKS];
} prime_twiddles;

#pragma GCC visibility push(hidden)
extern const prime_twiddles saber_twiddles[PRIMES];
extern const ntt_factor saber_over_first_prime; /* mod the second */
#pragma GCC visibility pop

#endif
