/* SPDX-License-Identifier: MIT */
/* The whole products of ring.h. */
#include "rows.h"

static void set_secrets(multiplier *by, const small s[SABER_RANK]) {
    for (size_t j = 0; j < SABER_RANK; j++) {
        set_secret(by, j, &s[j]);
    }
}

ROW_FUNCTION next_of_memory(poly *a, void *source) {
    const uint8_t **packed = (const uint8_t **)source;
    transform_stored(a, *packed);
    *packed += (size_t)SABER_Q_BYTES;
}

OWN_FRAME void matrix_vector(poly r[SABER_RANK], const uint8_t *matrix, const small s[SABER_RANK]) {
    multiplier by;

    set_secrets(&by, s);
    for (size_t i = 0; i < SABER_RANK; i++) {
        multiply_row(&r[i], &by, next_of_memory, (void *)&matrix);
    }
}

OWN_FRAME void inner_product(poly *r, const uint8_t b[SABER_VECTOR_BYTES],
                             const small s[SABER_RANK]) {
    multiplier by;

    set_secrets(&by, s);
    multiply_row(r, &by, next_of_vector, (void *)&b);
}
