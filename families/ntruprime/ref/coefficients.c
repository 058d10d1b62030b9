/* SPDX-License-Identifier: MIT */
/* What is done to one coefficient at a time. */
#include "families/ntruprime/encode.h"
#include "families/ntruprime/ring.h"

void triple_mod3(small *r, const poly *a) {
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        r->c[i] = (int8_t)centred_3(centred_q(3 * a->c[i]));
    }
}

void force_short(small *r) {
    uint32_t weight = 0;
    for (size_t i = 0; i < PRIME_P; i++) {
        weight += (uint32_t)r->c[i] & 1;
    }
    const uint32_t wrong = mask_if_nonzero(weight - PRIME_W);
    for (size_t i = 0; i < PRIME_P; i++) {
        r->c[i] = (int8_t)choose(wrong, i < PRIME_W ? 1 : 0, (uint32_t)r->c[i]);
    }
}

void encode_small(uint8_t *bytes, const small *a) {
    for (size_t i = 0; i < PRIME_P / 4; i++) {
        const int8_t *c = &a->c[4 * i];
        bytes[i] = (uint8_t)((c[0] + 1) + 4 * (c[1] + 1) + 16 * (c[2] + 1) + 64 * (c[3] + 1));
    }
    bytes[PRIME_P / 4] = (uint8_t)(a->c[PRIME_P - 1] + 1);
}

void decode_small(small *a, const uint8_t *bytes) {
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        const uint32_t field = i < PRIME_P ? (uint32_t)bytes[i / 4] >> 2 * (i % 4) & 3 : 1;
        a->c[i] = (int8_t)choose(mask_if_bit(field, 0), 0, field - 1);
    }
}
