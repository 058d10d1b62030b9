/* SPDX-License-Identifier: MIT */
#include "binary.h"

#include "common/base/mask.h"
#include "libc.h"

static bit_word bit_at(const bit_word *bits, size_t i) {
    return bits[i / WORD_BITS] >> i % WORD_BITS & 1;
}

/* Sets bit i, which must be 0 so far, to `value`. */
static void set_bit(bit_word *bits, size_t i, bit_word value) {
    bits[i / WORD_BITS] |= value << i % WORD_BITS;
}

static void clear(bit_word *bits, size_t n) {
    memset(bits, 0, binary_words(n) * sizeof *bits);
}

void ntru_m4_ees_take_plane(bit_word *bits, const uint16_t *poly, size_t n, uint8_t plane) {
    clear(bits, n);
    for (size_t i = 0; i < n; i++)
        set_bit(bits, i, (bit_word)poly[i] >> plane & 1);
}

void ntru_m4_ees_put_plane(uint16_t *poly, const bit_word *bits, size_t n, uint8_t plane) {
    for (size_t i = 0; i < n; i++)
        poly[i] = (uint16_t)(bit_at(bits, i) << plane);
}

/* Horner's rule: for each bit of a, from the top, product = x * product + bit * b. */
void ntru_m4_ees_multiply_binary(bit_word *product, const bit_word *a, const bit_word *b,
                                 size_t n) {
    const size_t words = binary_words(n);
    clear(product, n);
    for (size_t i = n; i-- > 0;) {
        const bit_word mask = (bit_word)(signed_mask_word)mask_if_bit((mask_word)bit_at(a, i), 0);
        bit_word carry = bit_at(product, n - 1);
        for (size_t j = 0; j < words; j++) {
            const bit_word word = product[j];
            product[j] = (word << 1 | carry) ^ (b[j] & mask);
            carry = word >> (WORD_BITS - 1);
        }
    }
    product[words - 1] &= ((bit_word)1 << n % WORD_BITS) - 1;
}

/* a^(2^k) is a(x^(2^k)), which only moves the bits. */
static void square_times(bit_word *result, const bit_word *a, size_t n, size_t k) {
    size_t stride = 1;
    for (; k > 0; k--)
        stride = 2 * stride < n ? 2 * stride : 2 * stride - n;
    clear(result, n);
    for (size_t i = 0, to = 0; i < n; i++) {
        set_bit(result, to, bit_at(a, i));
        to = to + stride < n ? to + stride : to + stride - n;
    }
}

/* The order of every unit divides 2^(n-1) - 1, so the inverse is the square of f^(2^(n-2) - 1).
 * Itoh and Tsujii's chain reaches that power: f^(2^k - 1) gives those for 2k and for k + 1. */
mask_word ntru_m4_ees_invert_binary(bit_word *inverse, const bit_word *f, bit_word *scratch,
                                    size_t n) {
    const size_t words = binary_words(n);
    bit_word *const power = scratch, *const moved = scratch + words;
    uint8_t shift = 0;
    while ((n - 2) >> shift > 1)
        shift++;

    memcpy(power, f, words * sizeof *f);
    while (shift-- > 0) {
        const size_t k = (n - 2) >> shift;
        square_times(moved, power, n, k / 2);
        ntru_m4_ees_multiply_binary(inverse, moved, power, n);
        if (k % 2) {
            square_times(moved, inverse, n, 1);
            ntru_m4_ees_multiply_binary(power, moved, f, n);
        } else {
            memcpy(power, inverse, words * sizeof *f);
        }
    }
    square_times(inverse, power, n, 1);

    ntru_m4_ees_multiply_binary(moved, inverse, f, n);
    moved[0] ^= 1;
    mask_word fault = 0;
    for (size_t i = 0; i < words * sizeof *f; i++)
        fault = opaque_word(fault | ((const uint8_t *)moved)[i]);
    return mask_if_nonzero(fault);
}
