/* SPDX-License-Identifier: MIT */
/* The mixed-radix code. Each pass merges neighbours and sheds low bytes, until one value is left.
 */
#include "families/ntruprime/encode.h"

#define RADIX_LIMIT (1 << 14)

/* The list that a pass starts from. All its values but the last have the same radix. */
typedef struct {
    uint32_t count, radix, last_radix;
} list;

/* Sheds bytes from a radix for as long as it reaches the limit, and returns how many. */
static uint32_t shed(uint32_t *radix, uint32_t limit) {
    uint32_t count = 0;
    for (; *radix >= limit; count++) {
        *radix = (*radix + 255) >> 8;
    }
    return count;
}

static uint32_t radix_at(const list *in, size_t i) {
    return i + 1 < in->count ? in->radix : in->last_radix;
}

/* The bytes that come of values i and i + 1. */
static uint32_t shed_by_pair(const list *in, size_t i) {
    uint32_t radix = in->radix * radix_at(in, i + 1);
    return shed(&radix, RADIX_LIMIT);
}

static list after_pass(list in) {
    list out = {(in.count + 1) / 2, in.radix * in.radix,
                in.count % 2 ? in.last_radix : in.radix * in.last_radix};
    shed(&out.radix, RADIX_LIMIT);
    shed(&out.last_radix, RADIX_LIMIT);
    return out;
}

/* Writes the low bytes of a value, and returns what is left of it. */
static uint32_t put(uint8_t **bytes, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, value >>= 8) {
        *(*bytes)++ = (uint8_t)value;
    }
    return value;
}

/* Undoes put, moving backwards. */
static uint32_t take(const uint8_t **end, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        value = value << 8 | *--*end;
    }
    return value;
}

/* Leaves the quotient in x and returns the remainder, for x below 2^30 and a radix below 2^14. It
 * goes bit by bit, since a division instruction's time depends on its operands. */
static uint32_t divide(uint32_t *x, uint32_t radix) {
    uint32_t remainder = 0, quotient = 0;
    for (uint32_t bit = 30; bit-- > 0;) {
        remainder = 2 * remainder + (*x >> bit & 1);
        const uint32_t fits = mask_if_below(radix - 1, remainder);
        remainder -= radix & fits;
        quotient = 2 * quotient - fits;
    }
    *x = quotient;
    return remainder;
}

static void encode(uint8_t *bytes, int16_t *values, uint32_t radix) {
    list in = {PRIME_P, radix, radix};

    for (; in.count > 1; in = after_pass(in)) {
        for (size_t i = 0; i + 1 < in.count; i += 2) {
            const uint32_t low = (uint32_t)values[i], high = (uint32_t)values[i + 1];
            const uint32_t merged = low + in.radix * high;
            values[i / 2] = (int16_t)put(&bytes, merged, shed_by_pair(&in, i));
        }
        if (in.count % 2) {
            values[in.count / 2] = values[in.count - 1];
        }
    }
    put(&bytes, (uint32_t)values[0], shed(&in.last_radix, 2));
}

/* The list that is left after some passes. */
static list after_passes(uint32_t radix, uint32_t passes) {
    list out = {PRIME_P, radix, radix};
    for (uint32_t i = 0; i < passes; i++) {
        out = after_pass(out);
    }
    return out;
}

static void decode(int16_t *values, const uint8_t *end, uint32_t radix) {
    uint32_t passes = 0;
    while (1U << passes < PRIME_P) {
        passes++;
    }

    const uint32_t final_radix = after_passes(radix, passes).last_radix;
    uint32_t left = final_radix, merged = take(&end, 0, shed(&left, 2));
    values[0] = (int16_t)divide(&merged, final_radix);

    while (passes-- > 0) {
        const list in = after_passes(radix, passes);
        if (in.count % 2) {
            values[in.count - 1] = values[in.count / 2];
        }
        for (size_t pair = in.count / 2; pair-- > 0;) {
            merged = take(&end, (uint32_t)values[pair], shed_by_pair(&in, 2 * pair));
            values[2 * pair] = (int16_t)divide(&merged, in.radix);
            values[2 * pair + 1] = (int16_t)divide(&merged, radix_at(&in, 2 * pair + 1));
        }
    }
}

/* From decoded values to coefficients, which lie `spacing` apart. */
static void centre(poly *a, int32_t spacing) {
    for (size_t i = 0; i < PRIME_PADDED; i++) {
        a->c[i] = (int16_t)(i < PRIME_P ? spacing * a->c[i] - PRIME_K : 0);
    }
}

void encode_full(uint8_t *bytes, poly *a) {
    for (size_t i = 0; i < PRIME_P; i++) {
        a->c[i] = (int16_t)(a->c[i] + PRIME_K);
    }
    encode(bytes, a->c, PRIME_Q);
}

void decode_full(poly *a, const uint8_t *bytes) {
    decode(a->c, bytes + PRIME_FULL_BYTES, PRIME_Q);
    centre(a, 1);
}

void encode_rounded(uint8_t *bytes, poly *a) {
    for (size_t i = 0; i < PRIME_P; i++) {
        a->c[i] = (int16_t)((a->c[i] + PRIME_K + 1) * 10923 >> 15); /* a third */
    }
    encode(bytes, a->c, PRIME_ROUNDED_RADIX);
}

void decode_rounded(poly *a, const uint8_t *bytes) {
    decode(a->c, bytes + PRIME_ROUNDED_BYTES, PRIME_ROUNDED_RADIX);
    centre(a, 3);
}
