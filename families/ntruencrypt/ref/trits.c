/* SPDX-License-Identifier: MIT */
/* The kernels on trits. Some CPUs take longer to divide some numbers, so nothing here divides. */
#include "common/base/mask.h"
#include "families/ntruencrypt/kernels.h"

/* Returns x / 3, rounded down, for x below 2^15. */
static uint16_t third(uint16_t x) {
    return (uint16_t)((uint32_t)x * 21846 >> 16);
}

static uint8_t mod_3(uint16_t x) {
    return (uint8_t)(x - 3 * opaque_word(third(x)));
}

static uint16_t value_of(uint8_t trit) {
    return (uint16_t)(trit | mask_if_bit(trit, 1));
}

void ntru_m4_ees_lift(uint8_t *trits, uint16_t *e, const uint16_t *product, uint16_t n) {
    for (size_t i = 0; i < n; i++) {
        /* This is the lifted value plus q/2, which is 1 mod 3. */
        const uint16_t raised = (uint16_t)((e[i] + 3U * product[i] + Q / 2) % Q);
        trits[i] = mod_3((uint16_t)(raised + 2));
        e[i] = (uint16_t)(e[i] - value_of(trits[i]));
    }
}

void ntru_m4_ees_add_trits(uint16_t *poly, const uint8_t *trits, uint16_t n) {
    for (size_t i = 0; i < n; i++)
        poly[i] = (uint16_t)(poly[i] + value_of(trits[i]));
}

void ntru_m4_ees_mask_trits(uint8_t *trits, const uint8_t *mask, uint16_t n, bool subtracts) {
    const int doublings = subtracts ? 1 : 0; /* -1 is 2 mod 3 */
    for (size_t i = 0; i < n; i++)
        trits[i] = mod_3((uint16_t)(trits[i] + (mask[i] << doublings)));
}

void ntru_m4_ees_count_trits(uint16_t counts[2], const uint8_t *trits, uint16_t n) {
    unsigned ones = 0, twos = 0;
    for (size_t i = 0; i < n; i++) {
        ones += trits[i] & 1U;
        twos += trits[i] >> 1U;
    }
    counts[0] = (uint16_t)ones;
    counts[1] = (uint16_t)twos;
}

void ntru_m4_ees_base_3(uint8_t *trits, const uint8_t *bytes, uint8_t count) {
    for (; count > 0; count--) {
        uint16_t rest = *bytes++;
        for (uint8_t digit = 0; digit < 5; digit++, rest = third(rest))
            *trits++ = mod_3(rest);
    }
}

void ntru_m4_ees_to_trits(uint8_t *trits, const uint8_t *bytes, uint8_t groups) {
    for (; groups > 0; groups--, bytes += 3) {
        const uint32_t group = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
        for (int shift = 21; shift >= 0; shift -= 3) {
            const uint16_t pair = group >> shift & 7;
            *trits++ = (uint8_t)third(pair);
            *trits++ = mod_3(pair);
        }
    }
}

uint8_t ntru_m4_ees_from_trits(uint8_t *bytes, const uint8_t *trits, uint8_t groups) {
    uint8_t fault = 0;
    for (; groups > 0; groups--) {
        uint32_t group = 0;
        for (uint8_t i = 0; i < 8; i++, trits += 2) {
            const mask_word pair = 3U * trits[0] + trits[1], is_eight = mask_if_bit(pair, 3);
            fault = (uint8_t)(fault | is_eight);
            group = group << 3 | (mask_word)(pair + is_eight);
        }
        *bytes++ = (uint8_t)(group >> 16);
        *bytes++ = (uint8_t)(group >> 8);
        *bytes++ = (uint8_t)group;
    }
    return fault;
}
