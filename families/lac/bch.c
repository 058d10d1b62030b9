/* SPDX-License-Identifier: MIT */
/* BCH coding in constant time. The decoder finds the locator by the Berlekamp-Massey algorithm,
 * without inversions and in the manner of Sarwate and Shanbhag (2001), and its roots by Chien's
 * search. */
#include "bch.h"

#include "bch_tables.h"
#include "common/base/bytes.h"
#include "field.h"

#define UNROLLED _Pragma("GCC unroll 32")

/* The parity is message x^r mod g. It is found highest degree first, by Barrett's method a word at
 * a time. The branches are on constants, and unrolling leaves one shifted XOR for each of their
 * bits. */
static OWN_FRAME void divide(uint32_t parity[BCH_PARITY_WORDS], const uint8_t *message) {
    uint32_t rest[BCH_PARITY_WORDS + 1] = {0};

    for (const uint8_t *m = message; m < message + LAC_MESSAGE_BYTES; m += 4) {
        const uint32_t top =
            rest[0] ^ ((uint32_t)m[0] << 24 | (uint32_t)m[1] << 16 | (uint32_t)m[2] << 8 | m[3]);
        uint32_t quotient = 0;
        UNROLLED for (unsigned i = 0; i < 32; i++) {
            if (BCH_RECIPROCAL << i >> 31) {
                quotient = opaque(quotient ^ top >> i);
            }
        }
        UNROLLED for (size_t w = 0; w < BCH_PARITY_WORDS; w++) {
            rest[w] = rest[w + 1];
            UNROLLED for (unsigned i = 0; i < 32; i++) {
                if (bch_generator[w] >> i & 1) {
                    rest[w] = opaque(rest[w] ^ quotient << i);
                    if (w > 0 && i > 0) {
                        rest[w - 1] = opaque(rest[w - 1] ^ quotient >> (32 - i));
                    }
                }
            }
        }
    }
    UNROLLED for (size_t w = 0; w < BCH_PARITY_WORDS; w++) {
        parity[w] = rest[w];
    }
}

OWN_FRAME void bch_encode(uint8_t codeword[LAC_CODE_BYTES],
                          const uint8_t message[LAC_MESSAGE_BYTES]) {
    uint32_t parity[BCH_PARITY_WORDS];

    divide(parity, message);
    copy_bytes(codeword, message, LAC_MESSAGE_BYTES);
    for (size_t i = 0; i < LAC_PARITY_BYTES; i++) {
        codeword[LAC_MESSAGE_BYTES + i] = (uint8_t)(parity[i / 4] >> (24 - 8 * (i % 4)));
    }
}

/* Lane j becomes syndrome 2j + 1: the value of r bits at that power of alpha. Each lane first
 * reduces the bits by a polynomial of the field's degree that has its point as a root. */
static OWN_FRAME void find_odd_syndromes(vector *odd, const uint8_t *bits) {
    vector rest;

    reduce_in_lanes(&rest, &bch_moduli, bits, BCH_PARITY_BITS);
    for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
        odd->plane[k] = bch_points.plane[k] & rest.plane[LAC_FIELD_BITS - 1];
    }
    for (size_t i = LAC_FIELD_BITS - 2; i > 0; i--) {
        odd->plane[0] ^= rest.plane[i];
        multiply_lanes(odd, odd, &bch_points);
    }
    odd->plane[0] ^= rest.plane[0];
}

/* Lane j of the low half moves to lane 2j. */
static inline uint32_t to_even_lanes(uint32_t x) {
    x = (x & 0xff) | (x & 0xff00) << 8;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

/* Lane j, from 1 to t - 1, becomes syndrome 2j, which is the square of syndrome j. Each round
 * completes the j that have one more factor 2. */
static OWN_FRAME void find_even_syndromes(vector *even, const vector *odd) {
    vector spaced;

    for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
        spaced.plane[k] = to_even_lanes(odd->plane[k]) << 1;
    }
    multiply_lanes(even, &spaced, &spaced);
    for (size_t factor = 2; factor < LAC_ERRORS; factor *= 2) {
        for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            even->plane[k] = to_even_lanes(even->plane[k]) | spaced.plane[k];
        }
        multiply_lanes(even, even, even);
    }
}

/* Finds a multiple of the error locator, with the coefficient of x^i in lane 31 - i.
 *
 * The `low` lanes hold the discrepancies that a polynomial would have in the steps to come, so the
 * same two products update both. They give up a lane in each step, which makes room as the degree
 * grows. In a binary code every other discrepancy is 0, so t steps are enough. */
static OWN_FRAME void find_locator(vector *locator, const vector *odd, const vector *even) {
    vector earlier, scale, discrepancy, scaled, correction;
    uint32_t length = 0, low = (UINT32_C(1) << LAC_ERRORS) - 1;

    for (size_t k = 0; k < LAC_FIELD_BITS; k++) { /* the polynomials 1 and x, and the scale 1 */
        const uint32_t one = k == 0 ? 1 : 0;      /* plane k of the field's 1 */
        locator->plane[k] = (odd->plane[k] & low) | one << 31;
        earlier.plane[k] = (even->plane[k] & low) | one << 30;
        scale.plane[k] = 0 - one;
    }
    for (uint32_t step = 0; step < LAC_ERRORS; step++, low >>= 1) {
        uint32_t nonzero = 0;
        UNROLLED for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            discrepancy.plane[k] = mask_if_bit(locator->plane[k], 0);
            nonzero |= discrepancy.plane[k];
        }
        multiply_lanes(&scaled, &scale, locator);
        multiply_lanes(&correction, &discrepancy, &earlier);

        const uint32_t grows = nonzero & ~mask_if_below(step, length);
        length = choose(grows, 2 * step + 1 - length, length);
        for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            const uint32_t sum = scaled.plane[k] ^ correction.plane[k];
            const uint32_t kept = choose(grows, locator->plane[k], earlier.plane[k]);
            scale.plane[k] = choose(grows, discrepancy.plane[k], scale.plane[k]);
            earlier.plane[k] = (kept >> 2 & ~(low >> 1)) | (kept & low >> 1);
            locator->plane[k] = (sum & ~low) | (sum & low) >> 1;
        }
    }
}

/* Flips the bits at the locator's roots. The search has a lane for each byte of the message. From
 * one bit of a byte to the next the point grows by a factor alpha, which needs no product. */
static OWN_FRAME void correct(uint8_t *message, const uint8_t *received, const vector *locator) {
    vector terms[LAC_ERRORS + 1], power;
    const vector *factor = &bch_places;

    for (size_t i = 0; i <= LAC_ERRORS; i++) {
        for (size_t k = 0; k < LAC_FIELD_BITS; k++) {
            terms[i].plane[k] = mask_if_negative(locator->plane[k] << i);
        }
    }
    for (size_t i = LAC_ERRORS; i-- > 0; factor = &power) { /* term i takes place^(t - i) */
        multiply_lanes(&terms[i], &terms[i], factor);
        if (i > 0) {
            multiply_lanes(&power, factor, &bch_places);
        }
    }
    copy_bytes(message, received, LAC_MESSAGE_BYTES);
    for (size_t bit = 0; bit < 8; bit++) {
        const uint32_t wrong = zero_lanes(terms, bit); /* lane 8 j + i is for byte 4 i + j */
        const uint32_t in_order =
            __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(wrong) : wrong;
        for (size_t word = 0; word < LAC_MESSAGE_BYTES / 4; word++) {
            const uint32_t flips = (in_order >> word & 0x01010101) << bit;
            store_word(message + 4 * word, load_word(message + 4 * word) ^ flips);
        }
    }
}

OWN_FRAME void bch_decode(uint8_t message[LAC_MESSAGE_BYTES],
                          const uint8_t received[LAC_CODE_BYTES]) {
    uint8_t difference[LAC_CODE_BYTES];
    vector odd, even, locator;

    /* Taking a codeword away keeps the syndromes, and leaves only parity bits. */
    bch_encode(difference, received);
    for (size_t i = LAC_MESSAGE_BYTES; i < LAC_CODE_BYTES; i++) {
        difference[i] ^= received[i];
    }
    find_odd_syndromes(&odd, difference + LAC_MESSAGE_BYTES);
    find_even_syndromes(&even, &odd);
    find_locator(&locator, &odd, &even);
    correct(message, received, &locator);
}
