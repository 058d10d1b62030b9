/* SPDX-License-Identifier: MIT */
/* DPKE_Key_Pair and DPKE_Public_Key, in the least stack: operands wait packed in the secret key. */
#include "families/ntru/dpke.h"
#include "families/ntru/encode.h"
#include "families/ntru/invert.h"
#include "families/ntru/key_steps.h"
#include "families/ntru/ring.h"
#include "families/ntru/sample.h"

/* r = a t, for a packed ternary t. */
static OWN_FRAME void times_ternary(poly *r, const poly *a, const uint8_t *packed) {
    unpack3_wide(r, packed);
    mul_q(r, a);
}

/* With v = 1 / (G f), h = G (G v) and 1 / h = f (f v). No product needs a third poly, since the
 * secret key holds what waits: g in the place of 1 / f, and G v in that of 1 / h. */
static OWN_FRAME void complete_keys(uint8_t *pk, uint8_t *sk) {
    const uint8_t *f = sk + SK_F, *g = sk + SK_F_INVERSE;
    poly a, v;

    for (size_t at = SK_F; NTRU_HRSS && at <= SK_F_INVERSE; at += NTRU_PACK3_BYTES) {
        unpack3(&a.half[0], sk + at);
        make_correlation_positive(&a.half[0]);
        pack3(sk + at, &a.half[0]);
    }
    unpack3_wide(&a, f);
    times_ternary(&v, &a, g);
    times_key_factor(&v);
    invert_mod_q(&v, &a);

    times_ternary(&a, &v, g);
    times_key_factor(&a);
    packq(sk + SK_H_INVERSE, &a);
    const uint32_t last = a.c[NTRU_N - 1];
    unpack3_wide(&a, g);
    mul_packed(&a, sk + SK_H_INVERSE, last);
    times_key_factor(&a);
    packq(pk, &a);

    times_ternary(&a, &v, f);
    times_ternary(&v, &a, f);
    reduce_mod_phi(&v);
    packq(sk + SK_H_INVERSE, &v);

    unpack3(&a.half[0], f);
    invert_mod3(&a.half[1], &a.half[0]);
    pack3(sk + SK_F_INVERSE, &a.half[1]);
}

/* The random bytes have a frame of their own, which is gone before the polys come. */
OWN_FRAME int dpke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    if (sample_packed(sk + SK_F, source)) {
        return -1;
    }
    complete_keys(pk, sk);
    return 0;
}
