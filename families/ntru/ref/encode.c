/* SPDX-License-Identifier: MIT */
/* The encodings and samplers, a coefficient at a time. */
#include "families/ntru/encode.h"

#include "common/arith/portable/sort.h"

void pack3(uint8_t out[NTRU_PACK3_BYTES], const digits *t) {
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i++) {
        const uint8_t *d = &t->c[5 * i];
        out[i] = (uint8_t)(d[0] + 3 * d[1] + 9 * d[2] + 27 * d[3] + 81 * d[4]);
    }
}

void unpack3(digits *t, const uint8_t in[NTRU_PACK3_BYTES]) {
    for (size_t i = 0; i < NTRU_PACK3_BYTES; i++) {
        uint32_t rest = in[i];
        for (size_t j = 0; j < 5; j++) {
            t->c[5 * i + j] = (uint8_t)mod3(rest);
            rest = (rest * 171) >> 9; /* this divides any byte by 3 */
        }
    }
    finish_digits(t, 0);
}

void packq(uint8_t out[NTRU_PACKQ_BYTES], const poly *a) {
    uint32_t pending = 0, bits = 0;
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        pending |= (uint32_t)a->c[i] << bits;
        for (bits += NTRU_LOG_Q; bits >= 8; bits -= 8) {
            *out++ = (uint8_t)pending;
            pending >>= 8;
        }
    }
    if (NTRU_PAD_BITS) {
        *out = (uint8_t)pending;
    }
}

/* Field `index` of a little-endian string of `width`-bit fields. */
static uint32_t field(const uint8_t *bytes, size_t index, size_t width) {
    const size_t first = index * width;
    uint32_t bits = (uint32_t)bytes[first / 8] >> first % 8;
    for (size_t held = 8 - first % 8; held < width; held += 8) {
        bits |= (uint32_t)bytes[(first + held) / 8] << held;
    }
    return bits & ((UINT32_C(1) << width) - 1);
}

void unpackq(poly *a, const uint8_t in[NTRU_PACKQ_BYTES]) {
    uint32_t sum = 0;
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        a->c[i] = (uint16_t)field(in, i, NTRU_LOG_Q);
        sum += a->c[i];
    }
    finish_poly(a, 0 - sum);
}

void sample_iid(digits *t, const uint8_t coins[NTRU_IID_BYTES]) {
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        t->c[i] = (uint8_t)mod3(coins[i]);
    }
    finish_digits(t, 0);
}

#if !NTRU_HRSS
void sample_fixed(digits *t, uint32_t scratch[NTRU_SORT_WORDS]) {
    /* From the top down, a key overwrites only fields that have been read. Keys compare as signed
     * numbers, which flipping the top bit turns into the unsigned order. */
    for (size_t i = NTRU_N - 1; i--;) {
        const uint32_t tag = i < NTRU_WEIGHT / 2 ? 1 : i < NTRU_WEIGHT ? 2 : 0;
        scratch[i] = (4 * field((const uint8_t *)scratch, i, 30) + tag) ^ UINT32_C(0x80000000);
    }
    ntru_m4_sort_portable(scratch, NTRU_N - 1);
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        t->c[i] = scratch[i] & 3;
    }
}
#endif
