/* SPDX-License-Identifier: MIT */
/* What NTTRU offers besides its KEM: the four kernels of ring.h. */
#include "common/firmware/kem.h"
#include "ring.h"

/* A poly needs more than a word boundary. */
typedef struct __attribute__((aligned(__alignof__(poly)))) {
    uint32_t words[(sizeof(poly) + 2 * GUARD_BYTES) / 4];
} guarded_poly;

#define POLY(name, original)                                                                       \
    { name, sizeof(poly), true, original, (guarded_poly){{0}}.words }

static const buffer plain = POLY("t", NULL);
static const buffer first = POLY("a", NULL);
static const buffer second = POLY("b", NULL);
static const buffer result = POLY("r", NULL);
static const buffer transformed = POLY("r", &plain);
static const buffer untransformed = POLY("r", &first);
static const buffer singular = WORD_ALIGNED("singular", sizeof(uint32_t));

static int call_ntt(void *const *arg) {
    ntt(arg[0]);
    return 0;
}

static int call_inverse_ntt(void *const *arg) {
    inverse_ntt(arg[0]);
    return 0;
}

static int call_mul(void *const *arg) {
    mul_transformed(arg[0], arg[1], arg[2]);
    return 0;
}

/* Having no inverse is an answer, not a failure. */
static int call_invert(void *const *arg) {
    *(uint32_t *)arg[1] = invert_transformed(arg[0], arg[2]);
    return 0;
}

const operation *const operations[] = {
    &kem_keypair,
    &kem_enc,
    &kem_dec,
    &(const operation){"ntt", call_ntt, 1, 1, {&transformed, &plain}},
    &(const operation){"inverse_ntt", call_inverse_ntt, 1, 1, {&untransformed, &first}},
    &(const operation){"mul_transformed", call_mul, 1, 2, {&result, &first, &second}},
    &(const operation){"invert_transformed", call_invert, 2, 1, {&result, &singular, &first}},
    NULL,
};
