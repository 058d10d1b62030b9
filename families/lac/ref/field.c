/* SPDX-License-Identifier: MIT */
/* The bitsliced field, in portable C. Each function is Horner's rule. */
#include "families/lac/field.h"

#define TOP (LAC_FIELD_BITS - 1)

static void times_alpha(vector *v) {
    const uint32_t top = v->plane[TOP];

    for (unsigned k = TOP; k > 0; k--) {
        v->plane[k] = v->plane[k - 1] ^ (top & mask_if_bit(LAC_FIELD_MODULUS, k));
    }
    v->plane[0] = top;
}

OWN_FRAME void multiply_lanes(vector *r, const vector *a, const vector *b) {
    vector sum = {{0}};

    for (size_t i = LAC_FIELD_BITS; i-- > 0;) {
        times_alpha(&sum);
        for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            sum.plane[k] ^= a->plane[i] & b->plane[k];
        }
    }
    *r = sum;
}

void reduce_in_lanes(vector *r, const vector *moduli, const uint8_t *bits, size_t count) {
    *r = (vector){{0}};
    for (size_t i = 0; i < count; i++) {
        const uint32_t top = r->plane[TOP];
        for (size_t k = TOP; k > 0; k--) {
            r->plane[k] = r->plane[k - 1] ^ (top & moduli->plane[k]);
        }
        r->plane[0] = mask_if_bit(bits[i / 8], 7 - i % 8) ^ (top & moduli->plane[0]);
    }
}

OWN_FRAME uint32_t zero_lanes(const vector terms[LAC_ERRORS + 1], size_t shift) {
    vector sum = terms[0];
    uint32_t nonzero = 0;

    for (size_t i = 1; i <= LAC_ERRORS; i++) {
        for (size_t j = 0; j < shift; j++) {
            times_alpha(&sum);
        }
        for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            sum.plane[k] ^= terms[i].plane[k];
        }
    }
    for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
        nonzero |= sum.plane[k];
    }
    return ~nonzero;
}
