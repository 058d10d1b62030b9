/* SPDX-License-Identifier: MIT */
/* The ring by schoolbook multiplication. A polynomial is its own transform. */
#include "families/saber/ring.h"

#include "common/base/bytes.h"

/* Unpacks signed fields. It can work in place, since it goes upwards, and reads each byte before it
 * writes the coefficient that the byte ends. */
static void unpack_signed(int32_t *out, const uint8_t *in, size_t count, unsigned width) {
    const uint32_t sign = 1U << (width - 1);
    uint32_t held = 0;
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++, held >>= width, bits -= width) {
        for (; bits < width; bits += 8) {
            held |= (uint32_t)*in++ << bits;
        }
        out[i] = (int32_t)((held ^ sign) & (2 * sign - 1)) - (int32_t)sign;
    }
}

void transform_q(poly *a) {
    for (size_t k = 0; k < 4; k++) {
        int32_t *quarter = a->words + k * (SABER_N / 4);
        unpack_signed(quarter, a->bytes + SABER_QUARTER_AT(k), SABER_N / 4, SABER_LOG_Q);
    }
}

void transform_stored(poly *a, const uint8_t packed[SABER_Q_BYTES]) {
    unpack_signed(a->words, packed, SABER_N, SABER_LOG_Q);
}

void transform_p(poly *a, const uint8_t packed[SABER_P_BYTES]) {
    unpack_signed(a->words, packed, SABER_N, SABER_LOG_P);
}

void transform_small(poly *r, const small *s) {
    unpack_signed(r->words, s->nibbles, SABER_N, 4);
}

/* Coefficient k of a s. No operands take it beyond 2^23. */
static int32_t coefficient(const poly *a, const poly *s, size_t k) {
    int32_t sum = 0;
    for (size_t i = 0; i <= k; i++) {
        sum += a->words[i] * s->words[k - i];
    }
    for (size_t i = k + 1; i < SABER_N; i++) {
        sum -= a->words[i] * s->words[SABER_N + k - i];
    }
    return sum;
}

OWN_FRAME void multiply(poly *sum, const poly *a, const poly *s) {
    int32_t product[SABER_N];

    for (size_t k = 0; k < SABER_N; k++) {
        product[k] = coefficient(a, s, k);
    }
    for (size_t k = 0; k < SABER_N; k++) {
        sum->words[k] = product[k];
    }
}

void multiply_add(poly *sum, const poly *a, const poly *s) {
    for (size_t k = 0; k < SABER_N; k++) {
        sum->words[k] += coefficient(a, s, k);
    }
}

void keep_half(half_kept *r, const small *s) {
    copy_bytes(r->whole.nibbles, s->nibbles, sizeof *s);
}

OWN_FRAME void multiply_add_kept(poly *sum, poly *a, const half_kept *s) {
    poly whole;

    transform_small(&whole, &s->whole);
    multiply_add(sum, a, &whole);
}

void untransform(poly *sum) {
    (void)sum;
}
