#include "dpke.h"

#include "encode.h"
#include "invert.h"
#include "ring.h"
#include "sample.h"
#include "secret.h"

/* Where the fields of a secret key begin. */
enum { SK_F = 0, SK_F_INVERSE = NTRU_PACK3_BYTES, SK_H_INVERSE = 2 * NTRU_PACK3_BYTES };

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t ternary_stack(void) {
    return larger(mul_q_stack, mul_ternary_stack);
}

/* The public key is G / f, where G is g times 3 for HPS and times 3 (x - 1) for HRSS. */
static OWN_FRAME void times_key_factor(poly *a) {
    if (NTRU_HRSS) {
        uint32_t below = a->c[NTRU_N - 1];
#pragma GCC unroll 4
        for (size_t i = 0; i < NTRU_N; i++) {
            const uint32_t here = a->c[i];
            a->c[i] = 3 * (below - here) & (NTRU_Q - 1);
            below = here;
        }
    } else {
#pragma GCC unroll 3
        for (size_t i = 0; i <= POLY_WORDS; i++) {
            a->words[i] = 3 * a->words[i] & EACH_HALF(NTRU_Q - 1);
        }
    }
}

static void reduce_mod_phi(poly *a) {
    const uint32_t minus_last = EACH_HALF(NTRU_Q - a->c[NTRU_N - 1]);
    for (size_t i = 0; i < POLY_WORDS; i++) {
        a->words[i] = (a->words[i] + minus_last) & EACH_HALF(NTRU_Q - 1);
    }
    a->c[NTRU_N - 1] = 0;
}

OWN_FRAME int dpke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    digits f, g;
    poly a, v;

    if (sample_pair(&f, &g, coins)) {
        return -1;
    }
    if (NTRU_HRSS) {
        make_correlation_positive(&f);
        make_correlation_positive(&g);
    }
    pack3(sk + SK_F, &f);
    invert_mod3(&a.half[0], &f);
    pack3(sk + SK_F_INVERSE, &a.half[0]);

    /* One inversion serves both keys: with v = 1 / (G f), h = v G^2 and 1 / h = v f^2. */
    mul_small(&a, &f, &g);
    times_key_factor(&a);
    invert_mod_q(&v, &a);

    mul_small(&a, &g, &g);
    times_key_factor(&a);
    times_key_factor(&a);
    mul_q(&a, &v);
    packq(pk, &a);

    mul_small(&a, &f, &f);
    mul_q(&a, &v);
    reduce_mod_phi(&a);
    packq(sk + SK_H_INVERSE, &a);
    return 0;
}

size_t dpke_generate_stack(void) {
    const size_t inverse = larger(mul_q_stack, INVERT_DIGITS_STACK + mul_digits_stack);
    const size_t deepest = larger(INVERT_Q_STACK + inverse, mul_small_stack);
    return 2 * sizeof(digits) + 2 * sizeof(poly) + deepest;
}

OWN_FRAME void dpke_encrypt(uint8_t *ct, plaintext *p, const uint8_t *pk) {
    poly h;

    unpackq(&h, pk);
    mul_ternary(&p->c, &h, blinding(p));
    add_lift(&p->c, &p->m, 1);
    packq(ct, &p->c);
}

size_t dpke_encrypt_stack(void) {
    return sizeof(plaintext) + larger(sizeof(poly) + ternary_stack(), 4 * COIN_WORDS);
}

OWN_FRAME uint32_t dpke_decrypt(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    poly c, a;
    digits *result = &a.half[0], *key = &a.half[1];
    uint32_t error = ct[NTRU_PACKQ_BYTES - 1] >> (8 - NTRU_PAD_BITS);

    /* m = (c f mod q) / f mod 3 */
    unpackq(&c, ct);
    unpack3(key, sk + SK_F);
    mul_ternary(&a, &c, key);
    centred_mod3(result, &a);
    unpack3(key, sk + SK_F_INVERSE);
    mul_mod3(result, result, key, WHOLE);
    reduce_to_ternary(result);
    pack3(rm + NTRU_PACK3_BYTES, result);
    if (!NTRU_HRSS) {
        error |= weight_error(result);
    }

    /* r = (c - Lift(m)) / h mod (q, Phi). The key's 1 / h ends in a coefficient 0. */
    add_lift(&c, result, -1);
    unpackq(&a, sk + SK_H_INVERSE);
    a.c[NTRU_N - 1] = 0;
    mul_q(&c, &a);
    error |= read_ternary(result, &c);
    pack3(rm, result);
    return mask_if_nonzero(error);
}

size_t dpke_decrypt_stack(void) {
    return 2 * sizeof(poly) + larger(ternary_stack(), mul_digits_stack);
}
