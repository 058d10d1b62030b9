/* SPDX-License-Identifier: MIT */
/* The DPKE in one poly: each product reads its other operand where it lies packed. */
#include "families/ntru/dpke_steps.h"
#include "families/ntru/sample.h"

OWN_FRAME int dpke_draw(uint8_t *rm, randomness *source) {
    return sample_packed(rm, source);
}

/* r = a t, both packed. a is unpacked only to learn its last coefficient. */
static inline __attribute__((always_inline)) void packed_product(poly *r, const uint8_t *a,
                                                                 const uint8_t *t) {
    unpackq(r, a);
    const uint32_t last = r->c[NTRU_N - 1];
    unpack3_wide(r, t);
    mul_packed(r, a, last);
}

/* DPKE_Encrypt: c = r h + Lift(m). */
OWN_FRAME void dpke_encrypt(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    poly c;

    packed_product(&c, pk, rm);
    add_packed_lift(&c, rm + NTRU_PACK3_BYTES, 1);
    packq(ct, &c);
}

/* DPKE_Decrypt, in one poly. */
OWN_FRAME uint32_t dpke_decrypt(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    poly a;
    uint32_t error = pad_bits(ct);

    packed_product(&a, ct, sk + SK_F);
    error |= find_message(rm + NTRU_PACK3_BYTES, &a.half[0], &a.half[1], &a, sk);

    /* r = (c - Lift(m)) / h mod (q, Phi). The key's 1 / h ends in a coefficient 0. */
    unpackq(&a, ct);
    add_packed_lift(&a, rm + NTRU_PACK3_BYTES, -1);
    mul_packed(&a, sk + SK_H_INVERSE, 0);
    error |= read_ternary(&a.half[0], &a);
    pack3(rm, &a.half[0]);
    return mask_if_nonzero(error);
}
