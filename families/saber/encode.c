/* SPDX-License-Identifier: MIT */
/* Saber's sampling, rounding and packing. Each loop takes eight coefficients, which fill whole
 * bytes at any width. Unrolled, all their positions are constants. */
#include "encode.h"

#include "common/base/secret.h"

#define FIELD_FUNCTION static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#define GROUP 8

#define ROUNDING_SHIFT (SABER_LOG_Q - SABER_LOG_P)
#define H1 (1U << (ROUNDING_SHIFT - 1))
#define MESSAGE_SHIFT (SABER_LOG_P - 1)
#define TAU_SHIFT (SABER_LOG_P - SABER_TAU)
#define H2 ((1U << (MESSAGE_SHIFT - 1)) - (1U << (TAU_SHIFT - 1)) + H1)

FIELD_FUNCTION uint32_t low_bits(uint32_t x, unsigned count) {
    return x & (UINT32_MAX >> (32 - count));
}

/* Returns the `count` bits from `first` on, with any bits above them. They must lie in 4 bytes. */
FIELD_FUNCTION uint32_t read_bits(const uint8_t *in, unsigned first, unsigned count) {
    const unsigned shift = first % 8, end = shift + count;
    in += first / 8;
    uint32_t bits = in[0];
    bits |= end > 8 ? (uint32_t)in[1] << 8 : 0;
    bits |= end > 16 ? (uint32_t)in[2] << 16 : 0;
    bits |= end > 24 ? (uint32_t)in[3] << 24 : 0;
    return bits >> shift;
}

/* Writes `width` bytes: the low `width` bits of each value. */
FIELD_FUNCTION void write_group(uint8_t *out, const uint32_t values[GROUP], unsigned width) {
    uint32_t held = 0;
    UNROLLED for (unsigned i = 0; i < GROUP; i++) {
        const unsigned shift = i * width % 8, whole = (shift + width) / 8;
        held |= low_bits(values[i], width) << shift;
        UNROLLED for (unsigned k = 0; k < whole; k++, held >>= 8) {
            *out++ = (uint8_t)held;
        }
    }
}

/* A coefficient comes from two halves of HALF random bits. A word holds the bits of AT_ONCE
 * coefficients, and HALF_STARTS has a 1 where each of their halves begins. */
#define HALF (SABER_MU / 2)
#define AT_ONCE (SABER_MU <= 8 ? 4U : 2U)
#define HALF_STARTS ((UINT32_MAX >> (32 - AT_ONCE * SABER_MU)) / ((1U << HALF) - 1))

/* Returns AT_ONCE coefficients, each plus 8, as nibbles. */
FIELD_FUNCTION uint32_t biased_binomials(uint32_t bits) {
    const uint32_t starts = (UINT32_MAX >> (32 - AT_ONCE * SABER_MU)) / ((1U << SABER_MU) - 1);
    const uint32_t first_halves = starts * ((1U << HALF) - 1);
    uint32_t ones = 0, nibbles = 0;
    UNROLLED for (unsigned k = 0; k < HALF; k++) {
        ones += bits >> k & HALF_STARTS;
    }
    const uint32_t biased = (ones & first_halves) + 8 * starts - (ones >> HALF & first_halves);
    UNROLLED for (unsigned i = 0; i < AT_ONCE; i++) {
        nibbles |= low_bits(biased >> i * SABER_MU, 4) << 4 * i;
    }
    return nibbles;
}

OWN_FRAME void sample_small(small *s, const uint8_t bytes[PACKED_BYTES(SABER_MU)]) {
    for (uint8_t *out = s->nibbles; out != s->nibbles + sizeof *s; out += 4, bytes += SABER_MU) {
        uint32_t nibbles = 0x88888888;
        UNROLLED for (unsigned i = 0; i < GROUP; i += AT_ONCE) {
            const uint32_t bits = read_bits(bytes, i * SABER_MU, AT_ONCE * SABER_MU);
            nibbles ^= biased_binomials(bits) << 4 * i;
        }
        UNROLLED for (unsigned k = 0; k < 4; k++) {
            out[k] = (uint8_t)(nibbles >> 8 * k);
        }
    }
}

OWN_FRAME void pack_small(uint8_t out[SABER_Q_BYTES], const small *s) {
    for (const uint8_t *in = s->nibbles; in != s->nibbles + sizeof *s; in += 4) {
        const uint32_t biased = read_bits(in, 0, 32) ^ 0x88888888;
        uint32_t values[GROUP];
        UNROLLED for (unsigned i = 0; i < GROUP; i++) {
            values[i] = low_bits(biased >> 4 * i, 4) - 8;
        }
        write_group(out, values, SABER_LOG_Q);
        out += SABER_LOG_Q;
    }
}

OWN_FRAME void unpack_small(small *s, const uint8_t in[SABER_Q_BYTES]) {
    for (uint8_t *out = s->nibbles; out != s->nibbles + sizeof *s; out += 4, in += SABER_LOG_Q) {
        uint32_t values[GROUP];
        UNROLLED for (unsigned i = 0; i < GROUP; i++) {
            values[i] = read_bits(in, i * SABER_LOG_Q, 4);
        }
        write_group(out, values, 4);
    }
}

OWN_FRAME void pack_rounded(uint8_t out[SABER_P_BYTES], const poly *a) {
    for (const int32_t *in = a->words; in != a->words + SABER_N; in += GROUP, out += SABER_LOG_P) {
        uint32_t values[GROUP];
        UNROLLED for (unsigned i = 0; i < GROUP; i++) {
            values[i] = ((uint32_t)in[i] + H1) >> ROUNDING_SHIFT;
        }
        write_group(out, values, SABER_LOG_P);
    }
}

OWN_FRAME void pack_message(uint8_t out[PACKED_BYTES(SABER_TAU)], const poly *v,
                            const uint8_t message[SABER_SEED_BYTES]) {
    for (const int32_t *in = v->words; in != v->words + SABER_N; in += GROUP, out += SABER_TAU) {
        const uint32_t bits = *message++;
        uint32_t values[GROUP];
        UNROLLED for (unsigned i = 0; i < GROUP; i++) {
            /* Later bits of the message add multiples of p. */
            values[i] = ((uint32_t)in[i] + H1 + (bits >> i << MESSAGE_SHIFT)) >> TAU_SHIFT;
        }
        write_group(out, values, SABER_TAU);
    }
}

OWN_FRAME void recover_message(uint8_t message[SABER_SEED_BYTES], const poly *v,
                               const uint8_t in[PACKED_BYTES(SABER_TAU)]) {
    for (const int32_t *at = v->words; at != v->words + SABER_N; at += GROUP, in += SABER_TAU) {
        uint32_t values[GROUP];
        UNROLLED for (unsigned i = 0; i < GROUP; i++) {
            const uint32_t top = read_bits(in, i * SABER_TAU, SABER_TAU) << TAU_SHIFT;
            values[i] = ((uint32_t)at[i] + H2 - top) >> MESSAGE_SHIFT;
        }
        write_group(message++, values, 1);
    }
}
