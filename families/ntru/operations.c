/* SPDX-License-Identifier: MIT */
/* What an NTRU set offers besides its KEM: the DPKE and the ring products. */
#include "common/firmware/kem.h"
#include "ntru_m4.h"
#include "sizes.h"

static const buffer dpke_key = BYTES("sk", NTRU_DPKE_SECRET_BYTES);
static const buffer coins = BYTES("coins", NTRU_SAMPLE_BYTES);
static const buffer message = BYTES("rm", NTRU_MESSAGE_BYTES);
static const buffer product = WORD_ALIGNED("r", sizeof(uint16_t[NTRU_PADDED_N]));
static const buffer left = WORD_ALIGNED("a", sizeof(uint16_t[NTRU_PADDED_N]));
static const buffer right = WORD_ALIGNED("b", sizeof(uint16_t[NTRU_PADDED_N]));
static const buffer ternary = WORD_ALIGNED("t", sizeof(int8_t[NTRU_PADDED_N]));

static int dpke_keypair(void *const *arg) {
    PUBLIC(dpke_keypair)(arg[0], arg[1], arg[2]);
    return 0;
}

static int dpke_sample(void *const *arg) {
    PUBLIC(dpke_sample)(arg[0], arg[1]);
    return 0;
}

static int dpke_enc(void *const *arg) {
    return PUBLIC(dpke_enc)(arg[0], arg[1], arg[2]);
}

static int dpke_dec(void *const *arg) {
    return PUBLIC(dpke_dec)(arg[0], arg[1], arg[2]);
}

static int poly_mul(void *const *arg) {
    PUBLIC(poly_mul)(arg[0], arg[1], arg[2]);
    return 0;
}

static int poly_mul_ternary(void *const *arg) {
    PUBLIC(poly_mul_ternary)(arg[0], arg[1], arg[2]);
    return 0;
}

const operation *const operations[] = {
    &kem_keypair,
    &kem_enc,
    &kem_dec,
    &(const operation){"dpke_keypair", dpke_keypair, 2, 1, {&public_key, &dpke_key, &coins}},
    &(const operation){"dpke_sample", dpke_sample, 1, 1, {&message, &coins}},
    &(const operation){"dpke_enc", dpke_enc, 1, 2, {&ciphertext, &message, &public_key}},
    &(const operation){"dpke_dec", dpke_dec, 1, 2, {&message, &ciphertext, &dpke_key}},
    &(const operation){"poly_mul", poly_mul, 1, 2, {&product, &left, &right}},
    &(const operation){"poly_mul_ternary", poly_mul_ternary, 1, 2, {&product, &left, &ternary}},
    NULL,
};
