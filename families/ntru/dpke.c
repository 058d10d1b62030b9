/* SPDX-License-Identifier: MIT */
/* The DPKE of section 1.11 of the NTRU specification. Each function names the routine there that it
 * computes. dpke.h has the contracts, and dpke_keys.c makes the keys. */
#include "dpke.h"

#include "dpke_steps.h"
#include "encode.h"
#include "ring.h"
#include "sample.h"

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

/* DPKE_Encrypt: c = r h + Lift(m). */
OWN_FRAME void dpke_encrypt(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    poly c;

    unpack3(&c.half[1], rm);
    blind(&c, pk);
    add_packed_lift(&c, rm + NTRU_PACK3_BYTES, 1);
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
    uint32_t error = pad_bits(ct);

    unpackq(&c, ct);
    unpack3(&slot.halves.key, sk + SK_F);
    mul_ternary(&slot.cf, &c, &slot.halves.key);
    error |=
        find_message(rm + NTRU_PACK3_BYTES, &slot.halves.message, &slot.halves.key, &slot.cf, sk);

    /* r = (c - Lift(m)) / h mod (q, Phi). The key's 1 / h ends in a coefficient 0. */
    add_lift(&c, &slot.halves.message, -1);
    unpackq(&slot.h_inverse, sk + SK_H_INVERSE);
    slot.h_inverse.c[NTRU_N - 1] = 0;
    mul_q(&c, &slot.h_inverse);
    error |= read_ternary(&slot.halves.message, &c);
    pack3(rm, &slot.halves.message);
    return mask_if_nonzero(error);
}
