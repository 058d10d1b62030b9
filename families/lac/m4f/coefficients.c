/* SPDX-License-Identifier: MIT */
/* The steps that go coefficient by coefficient, here four to a word. The CPU is little-endian, so
 * byte i of a `small`'s bit strings covers coefficients 8 i to 8 i + 7. */
#include "families/lac/coefficients.h"

#include "common/arith/thumb/simd.h"
#include "common/base/unaligned.h"

#define EACH_BYTE(x) (UINT32_C(0x01010101) * (x))

/* Subtracts each byte of y from that of x, and gives 0 where that would be negative. */
SIMD_BINARY(excess_of_bytes, "uqsub8 %0, %1, %2")

/* x - y mod 251 in each byte, for x up to 250 and y up to 251. */
SIMD_FUNCTION subtract_mod_q(uint32_t x, uint32_t y) {
    uint32_t difference, correction;
    __asm__("usub8 %0, %2, %3\n\tsel %1, %4, %5"
            : "=&r"(difference), "=r"(correction)
            : "r"(x), "r"(y), "r"(0), "r"(EACH_BYTE(LAC_Q)));
    return add_bytes(difference, correction);
}

/* x y in one instruction, where the compiler would shift and add. */
SIMD_BINARY(product, "mul %0, %1, %2")

/* Moves each of bits 0 to 3 into a byte of its own. No two terms of the product overlap. */
SIMD_FUNCTION bits_to_bytes(uint32_t bits) {
    return product(bits & 15, 1 | 1 << 7 | 1 << 14 | 1 << 21) & EACH_BYTE(1);
}

/* Returns four coefficients of a `small` as bytes mod 251, each 0, 1 or 250. */
SIMD_FUNCTION errors(uint32_t nonzero, uint32_t minus) {
    return bits_to_bytes(nonzero) + product(bits_to_bytes(minus), LAC_Q - 2);
}

SIMD_FUNCTION add_mod_q(uint32_t x, uint32_t y) {
    return subtract_mod_q(x, EACH_BYTE(LAC_Q) - y);
}

void add_small(uint8_t *r, const small *e) {
    const uint8_t *nonzero = (const uint8_t *)e->nonzero, *minus = (const uint8_t *)e->minus;

    for (size_t i = 0; i < LAC_N / 8; i++, r += 8) {
        const uint32_t low = load_word(r), high = load_word(r + 4), some = nonzero[i],
                       less = minus[i];
        store_word(r, add_mod_q(low, errors(some, less)));
        store_word(r + 4, add_mod_q(high, errors(some >> 4, less >> 4)));
    }
}

/* Returns the top nibbles of four sums, two in byte 0 and two in byte 2. The sum of the error and
 * the bit wraps at 256, not at 251. */
SIMD_FUNCTION four_tops(uint32_t shared, uint32_t error, uint32_t bits) {
    const uint32_t step = add_bytes(error, product(bits_to_bytes(bits), LAC_HALF));
    const uint32_t tops = add_mod_q(shared, step) & EACH_BYTE(0xf0);
    return (tops >> 4 | tops >> 8) & 0x00ff00ff;
}

void hide_codeword(uint8_t *tops, const uint8_t *shared, const small *e, const uint8_t *codeword) {
    const uint8_t *nonzero = (const uint8_t *)e->nonzero, *minus = (const uint8_t *)e->minus;

    for (size_t i = 0; i < 2 * LAC_CODE_BYTES; i++, shared += 8, tops += 4) {
        const uint32_t some = nonzero[i], less = minus[i];
        const uint32_t bits = codeword[i < LAC_CODE_BYTES ? i : i - LAC_CODE_BYTES];
        const uint32_t low = four_tops(load_word(shared), errors(some, less), bits);
        const uint32_t high =
            four_tops(load_word(shared + 4), errors(some >> 4, less >> 4), bits >> 4);
        store_word(tops, low_halves(low, high) | high_halves(low, high) << 8);
    }
}

/* How far four coefficients are from hiding a 1. */
SIMD_FUNCTION distances(const uint8_t *shared, const uint8_t *tops) {
    const uint32_t pairs = tops[0] | (uint32_t)tops[1] << 16;
    const uint32_t middles = ((pairs << 4 | pairs << 8) & EACH_BYTE(0xf0)) | EACH_BYTE(8);
    const uint32_t x = subtract_mod_q(middles, load_word(shared));
    return excess_of_bytes(x, EACH_BYTE(LAC_HALF)) | excess_of_bytes(EACH_BYTE(LAC_HALF), x);
}

void reveal_codeword(uint8_t *codeword, const uint8_t *shared, const uint8_t *tops) {
    uint32_t bits = 0;

    for (size_t i = 0; i < LAC_CODE_BITS / 4; i++, shared += 4, tops += 2) {
        const uint32_t sums =
            distances(shared, tops) + distances(shared + LAC_CODE_BITS, tops + LAC_CODE_BITS / 2);
        const uint32_t near = ~(sums + EACH_BYTE(127 - LAC_HALF)) & EACH_BYTE(0x80);
        /* The product gathers those four bits at the top. Every second step fills a byte. */
        bits = bits >> 4 | (product(near, 1 | 1 << 7 | 1 << 14 | 1 << 21) & 0xf0000000);
        codeword[i / 2] = (uint8_t)(bits >> 24);
    }
}
