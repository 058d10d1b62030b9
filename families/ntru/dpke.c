#include "dpke.h"

#include "encode.h"
#include "invert.h"
#include "ring.h"
#include "sample.h"

/* Where the fields of a secret key begin. */
enum { SK_F = 0, SK_F_INVERSE = NTRU_PACK3_BYTES, SK_H_INVERSE = 2 * NTRU_PACK3_BYTES };

/* The public key is G / f, where G is g times 3 for HPS and times 3 (x - 1) for HRSS. */
static OWN_FRAME void times_key_factor(poly *a) {
    if (NTRU_HRSS) {
        uint32_t below = a->c[NTRU_N - 1];
        UNROLL(4)
        for (size_t i = 0; i < NTRU_N; i++) {
            const uint32_t here = a->c[i];
            a->c[i] = 3 * (below - here) & (NTRU_Q - 1);
            below = here;
        }
    } else {
        UNROLL(3)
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

OWN_FRAME int dpke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    poly a, v;
    digits *f = &v.half[0], *g = &v.half[1], *small = &a.half[1];
    uint8_t packed_g[NTRU_PACK3_BYTES];

    if (sample_pair(f, g, source)) {
        return -1;
    }
    if (NTRU_HRSS) {
        make_correlation_positive(f);
        make_correlation_positive(g);
    }
    pack3(sk + SK_F, f);
    pack3(packed_g, g);
    invert_mod3(small, f);
    pack3(sk + SK_F_INVERSE, small);

    /* One inversion serves both keys: with v = 1 / (G f), h = v G^2 and 1 / h = v f^2. */
    mul_small(&a, f, g);
    times_key_factor(&a);
    invert_mod_q(&v, &a);

    unpack3(small, packed_g);
    mul_small(&a, small, small);
    times_key_factor(&a);
    times_key_factor(&a);
    mul_q(&a, &v);
    packq(pk, &a);

    unpack3(small, sk + SK_F);
    mul_small(&a, small, small);
    mul_q(&a, &v);
    reduce_mod_phi(&a);
    packq(sk + SK_H_INVERSE, &a);
    return 0;
}

OWN_FRAME int dpke_draw(uint8_t *rm, randomness *source) {
    digits r, m;

    if (sample_pair(&r, &m, source)) {
        return -1;
    }
    pack3(rm, &r);
    pack3(rm + NTRU_PACK3_BYTES, &m);
    return 0;
}

/* c = r h, from r in c->half[1]. */
static OWN_FRAME void blind(poly *c, const uint8_t *pk) {
    poly h;

    unpackq(&h, pk);
    mul_ternary(c, &h, &c->half[1]);
}

static OWN_FRAME void add_packed_lift(poly *c, const uint8_t *packed) {
    digits m;

    unpack3(&m, packed);
    add_lift(c, &m, 1);
}

OWN_FRAME void dpke_encrypt(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    poly c;

    unpack3(&c.half[1], rm);
    blind(&c, pk);
    add_packed_lift(&c, rm + NTRU_PACK3_BYTES);
    packq(ct, &c);
}

void dpke_encrypt_unpacked(uint8_t *ct, poly *c, const digits *m, const uint8_t *pk) {
    blind(c, pk);
    add_lift(c, m, 1);
    packq(ct, c);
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
