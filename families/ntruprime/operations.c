/* SPDX-License-Identifier: MIT */
/* What an NTRU Prime set offers besides its KEM: the kernels of ring.h that it uses. */
#include "common/firmware/kem.h"
#include "ring.h"

static const buffer factor = WORD_ALIGNED("a", sizeof(poly));
static const buffer ternary = WORD_ALIGNED("t", sizeof(small));
static const buffer product = IN_PLACE("r", sizeof(poly), &factor);

static int call_mul_small(void *const *arg) {
    mul_small(arg[0], arg[2]);
    return 0;
}

#if !PRIME_LPR
static const buffer inverse = WORD_ALIGNED("r", sizeof(poly));
static const buffer other_ternary = WORD_ALIGNED("u", sizeof(small));
static const buffer product_mod3 = IN_PLACE("r", sizeof(small), &other_ternary);
static const buffer inverse_mod3 = WORD_ALIGNED("r", sizeof(small));
static const buffer singular = WORD_ALIGNED("singular", sizeof(uint32_t));

static int call_invert_triple(void *const *arg) {
    invert_triple(arg[0], arg[1]);
    return 0;
}

static int call_mul_mod3(void *const *arg) {
    mul_mod3(arg[0], arg[2]);
    return 0;
}

/* Having no inverse is an answer, not a failure. */
static int call_invert_mod3(void *const *arg) {
    *(uint32_t *)arg[1] = invert_mod3(arg[0], arg[2]);
    return 0;
}
#endif

const operation *const operations[] = {
    &kem_keypair,
    &kem_enc,
    &kem_dec,
    &(const operation){"mul_small", call_mul_small, 1, 2, {&product, &factor, &ternary}},
#if !PRIME_LPR
    &(const operation){"invert_triple", call_invert_triple, 1, 1, {&inverse, &ternary}},
    &(const operation){"mul_mod3", call_mul_mod3, 1, 2, {&product_mod3, &other_ternary, &ternary}},
    &(const operation){"invert_mod3", call_invert_mod3, 2, 1, {&inverse_mod3, &singular, &ternary}},
#endif
    NULL,
};
