/* SPDX-License-Identifier: MIT */
/* The multiplier of rows.h where memory is plentiful. Each secret is transformed once, and a row's
 * products add up in 32 bits before they are reduced. */
#ifndef SABER_AVX2_WHOLE_ROWS_H
#define SABER_AVX2_WHOLE_ROWS_H

#include "twiddles.h"

#define prepare_secret PRIVATE(prepare_secret)
#define sum_row PRIVATE(sum_row)

typedef struct {
    poly polys[SABER_RANK]; /* a row's transforms, or room to work in */
    ntt_multiplier secrets[SABER_RANK][PRIMES][BLOCKS][NTT_BLOCK];
} multiplier;

void prepare_secret(multiplier *by, size_t j, const small *s);

/* The coefficients of the sum of polys[j] secrets[j]. It spoils the polys. */
void sum_row(poly *sum, multiplier *by);

ROW_FUNCTION set_secret(multiplier *by, size_t j, const small *s) {
    prepare_secret(by, j, s);
}

ROW_FUNCTION multiply_row(poly *sum, multiplier *by, next_entry *next, void *source) {
    for (size_t j = 0; j < SABER_RANK; j++) {
        next(&by->polys[j], source);
    }
    sum_row(sum, by);
}

#endif
