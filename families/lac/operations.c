/* SPDX-License-Identifier: MIT */
/* What a LAC set offers besides its KEM: the shuffle, the product and the BCH code. */
#include "bch.h"
#include "common/firmware/kem.h"
#include "ring.h"
#include "shuffle.h"

static const buffer seed = BYTES("seed", LAC_SEED_BYTES);
static const buffer ternary = WORD_ALIGNED("s", sizeof(small));
static const buffer factor = BYTES("a", LAC_N);
static const buffer product = BYTES("r", LAC_N);
static const buffer message = BYTES("message", LAC_MESSAGE_BYTES);
static const buffer codeword = BYTES("codeword", LAC_CODE_BYTES);
static const buffer corrected = BYTES("corrected", LAC_MESSAGE_BYTES);

static int call_draw_small(void *const *arg) {
    draw_small(arg[0], arg[1]);
    return 0;
}

static int call_mul_small(void *const *arg) {
    mul_small(arg[0], arg[1], arg[2]);
    return 0;
}

static int call_bch_encode(void *const *arg) {
    bch_encode(arg[0], arg[1]);
    return 0;
}

static int call_bch_decode(void *const *arg) {
    bch_decode(arg[0], arg[1]);
    return 0;
}

const operation *const operations[] = {
    &kem_keypair,
    &kem_enc,
    &kem_dec,
    &(const operation){"draw_small", call_draw_small, 1, 1, {&ternary, &seed}},
    &(const operation){"mul_small", call_mul_small, 1, 2, {&product, &factor, &ternary}},
    &(const operation){"bch_encode", call_bch_encode, 1, 1, {&codeword, &message}},
    &(const operation){"bch_decode", call_bch_decode, 1, 1, {&corrected, &codeword}},
    NULL,
};
