/* SPDX-License-Identifier: MIT */
/* The DPKE of section 1.11 of the NTRU specification. Each function names the routine there that it
 * computes. dpke.h has the contracts. */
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

/* DPKE_Key_Pair, with DPKE_Public_Key. To save stack it has only two slots of a poly's size. The
 * members of a slot take turns, so f and g wait packed while v has their room. */
OWN_FRAME int dpke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    union {
        struct {
            digits unused, ternary; /* a product may overwrite an operand in its upper half */
        } halves;
        poly product;
    } work;
    union {
        struct {
            digits f, g;
        } drawn;
        poly v;
    } kept;
    uint8_t packed_g[NTRU_PACK3_BYTES];

    if (sample_pair(&kept.drawn.f, &kept.drawn.g, source)) {
        return -1;
    }
    if (NTRU_HRSS) {
        make_correlation_positive(&kept.drawn.f);
        make_correlation_positive(&kept.drawn.g);
    }
    pack3(sk + SK_F, &kept.drawn.f);
    pack3(packed_g, &kept.drawn.g);
    invert_mod3(&work.halves.ternary, &kept.drawn.f);
    pack3(sk + SK_F_INVERSE, &work.halves.ternary);

    /* One inversion serves both keys: with v = 1 / (G f), h = v G^2 and 1 / h = v f^2. */
    mul_small(&work.product, &kept.drawn.f, &kept.drawn.g);
    times_key_factor(&work.product);
    invert_mod_q(&kept.v, &work.product);

    unpack3(&work.halves.ternary, packed_g);
    mul_small(&work.product, &work.halves.ternary, &work.halves.ternary);
    times_key_factor(&work.product);
    times_key_factor(&work.product);
    mul_q(&work.product, &kept.v);
    packq(pk, &work.product);

    unpack3(&work.halves.ternary, sk + SK_F);
    mul_small(&work.product, &work.halves.ternary, &work.halves.ternary);
    mul_q(&work.product, &kept.v);
    reduce_mod_phi(&work.product);
    packq(sk + SK_H_INVERSE, &work.product);
    return 0;
}

/* Sample_rm, of section 1.10, with its result packed. */
OWN_FRAME int dpke_draw(uint8_t *rm, randomness *source) {
    digits r, m;

    if (sample_pair(&r, &m, source)) {
        return -1;
    }
    pack3(rm, &r);
    pack3(rm + NTRU_PACK3_BYTES, &m);
    return 0;
}

/* Sets c = r h. On entry, r lies in c->half[1]. */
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

/* DPKE_Encrypt: c = r h + Lift(m). */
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

/* DPKE_Decrypt. Beside c it has one slot, whose members take turns. */
OWN_FRAME uint32_t dpke_decrypt(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    poly c;
    union {
        struct {
            digits message, key; /* m and later r; f and later 1 / f */
        } halves;
        poly cf, h_inverse;
    } slot;
    uint32_t error = ct[NTRU_PACKQ_BYTES - 1] >> (8 - NTRU_PAD_BITS); /* pad bits must be 0 */

    /* m = (c f mod q) / f mod 3 */
    unpackq(&c, ct);
    unpack3(&slot.halves.key, sk + SK_F);
    mul_ternary(&slot.cf, &c, &slot.halves.key);
    centred_mod3(&slot.halves.message, &slot.cf);
    unpack3(&slot.halves.key, sk + SK_F_INVERSE);
    mul_mod3(&slot.halves.message, &slot.halves.message, &slot.halves.key, WHOLE);
    reduce_to_ternary(&slot.halves.message);
    pack3(rm + NTRU_PACK3_BYTES, &slot.halves.message);
    if (!NTRU_HRSS) {
        error |= weight_error(&slot.halves.message);
    }

    /* r = (c - Lift(m)) / h mod (q, Phi). The key's 1 / h ends in a coefficient 0. */
    add_lift(&c, &slot.halves.message, -1);
    unpackq(&slot.h_inverse, sk + SK_H_INVERSE);
    slot.h_inverse.c[NTRU_N - 1] = 0;
    mul_q(&c, &slot.h_inverse);
    error |= read_ternary(&slot.halves.message, &c);
    pack3(rm, &slot.halves.message);
    return mask_if_nonzero(error);
}
