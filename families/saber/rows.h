/* SPDX-License-Identifier: MIT */
/* Rows of polynomials times one secret vector. The functions are inline, which keeps their frames
 * off the deepest call path. */
#ifndef SABER_ROWS_H
#define SABER_ROWS_H

#include "common/base/bytes.h"
#include "ring.h"

#define ROW_FUNCTION static inline __attribute__((always_inline)) void

/* Transforms the next entry that `source` has into a. */
typedef void next_entry(poly *a, void *source);

#ifdef IMPL_ROWS /* a header with another multiplier, set_secret and multiply_row */
#include IMPL_ROWS
#else

/* A row's first entry can be transformed in the sum's own place. That leaves polys[0] free for the
 * first secret, so transforming that one again for each row saves a whole poly. */
typedef struct {
    poly polys[SABER_RANK - 1]; /* working space, then the middle secrets' transforms */
    small first;
    half_kept last;
} multiplier;

ROW_FUNCTION set_secret(multiplier *by, size_t j, const small *s) {
    if (j == 0) {
        copy_bytes(by->first.nibbles, s->nibbles, sizeof *s);
    } else if (j < SABER_RANK - 1) {
        transform_small(&by->polys[j], s);
    } else {
        keep_half(&by->last, s);
    }
}

/* Gives the coefficients of the next row's product. */
ROW_FUNCTION multiply_row(poly *sum, multiplier *by, next_entry *next, void *source) {
    poly *const work = by->polys;

    next(sum, source);
    transform_small(work, &by->first);
    multiply(sum, sum, work);
    for (size_t j = 1; j < SABER_RANK - 1; j++) {
        next(work, source);
        multiply_add(sum, work, &by->polys[j]);
    }
    next(work, source);
    multiply_add_kept(sum, work, &by->last);
    untransform(sum);
}

#endif

/* Transforms the next polynomial of a packed vector mod p. `source` is the address of a pointer to
 * it, which moves on. */
ROW_FUNCTION next_of_vector(poly *a, void *source) {
    const uint8_t **packed = (const uint8_t **)source;
    transform_p(a, *packed);
    *packed += (size_t)SABER_P_BYTES;
}

#endif
