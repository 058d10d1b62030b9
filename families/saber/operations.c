/* SPDX-License-Identifier: MIT */
/* What a Saber set offers besides its KEM: the whole products of ring.h. */
#include "common/firmware/kem.h"
#include "ring.h"

static const buffer matrix = BYTES("matrix", (size_t)SABER_Q_BYTES *SABER_RANK *SABER_RANK);
static const buffer vector = BYTES("b", (size_t)SABER_VECTOR_BYTES);
static const buffer secret = BYTES("s", sizeof(small[SABER_RANK]));
static const buffer column = WORD_ALIGNED("r", sizeof(poly[SABER_RANK]));
static const buffer sum = WORD_ALIGNED("r", sizeof(poly));

static int call_matrix_vector(void *const *arg) {
    matrix_vector(arg[0], arg[1], arg[2]);
    return 0;
}

static int call_inner_product(void *const *arg) {
    inner_product(arg[0], arg[1], arg[2]);
    return 0;
}

const operation *const operations[] = {
    &kem_keypair,
    &kem_enc,
    &kem_dec,
    &(const operation){"matrix_vector", call_matrix_vector, 1, 2, {&column, &matrix, &secret}},
    &(const operation){"inner_product", call_inner_product, 1, 2, {&sum, &vector, &secret}},
    NULL,
};
