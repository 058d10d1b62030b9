/* SPDX-License-Identifier: MIT */
/* The products of small digits, by the schoolbook rule. Each is written over its own matrix. */
#include "families/ntru/ring.h"
#include "families/ntru/thumb/nibbles.h"
#include "packed_rows.h"

/* See packed_loop in packed_leaf.inc. */
typedef void toeplitz(uint32_t *t, const uint32_t *v, size_t rows, size_t strips);
toeplitz PRIVATE(mod3_strips), PRIVATE(even_strips);
void PRIVATE(nibble_matrix)(uint32_t *t, const uint32_t *a);
void PRIVATE(byte_matrix)(uint32_t *t, const uint32_t *a);

enum { SLACK = 5 };

/* The strips that hold so many digits. Each makes five words, and a product has one diagonal more
 * than it has words. */
#define STRIPS(digits, each) (((digits) / (each) + 1) / 5 + 1)

#if 40 * STRIPS(NTRU_N, 8) > NTRU_PADDED_N
#error "whole strips of nibbles must fit a polynomial"
#endif

/* As a macro it divides only constants, whatever the compiler inlines. */
#define STRIPS_OF(needed, each)                                                                    \
    ((needed) == WHOLE ? STRIPS(NTRU_N, each) : STRIPS(NTRU_N / 2, each))

/* The top strip may read past the matrix, for diagonals whose sums are dropped. */
static inline void pad_matrix(uint32_t *upper_half, size_t rows, size_t strips) {
    for (size_t i = rows; i < 5 * strips - 1; i++) {
        upper_half[i] = opaque(0);
    }
}

/* Mod 3, bytes are at most 30, and stream.inc explains the multiplication. */
static inline uint32_t reduced(uint32_t x, int is_mod3) {
    return is_mod3 ? (x * in_register(85) + EACH_BYTE(10)) >> 6 & EACH_BYTE(3) : x & EACH_BYTE(7);
}

static OWN_FRAME void mul_bytes(digits *r, const digits *a, const digits *b, extent needed,
                                toeplitz *kernel) {
    uint32_t t[2 * ROWS + SLACK], *product = t + ROWS;
    const size_t strips = STRIPS_OF(needed, 4);

    PRIVATE(byte_matrix)(t, a->words);
    pad_matrix(product, ROWS, STRIPS(NTRU_N, 4));
    kernel(t, b->words, ROWS, strips);
    for (size_t i = 0; i < 5 * strips; i++) {
        r->words[i] = reduced(product[i], kernel == PRIVATE(mod3_strips));
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}

void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    mul_bytes(r, a, b, needed, PRIVATE(mod3_strips));
}

OWN_FRAME void mul_mod8(digits *r, const digits *a, const digits *b, extent needed) {
    mul_bytes(r, a, b, needed, PRIVATE(even_strips));
}

void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed) {
    mul_mod8(r, a, bits, needed);
}

static OWN_FRAME void to_nibbles(uint32_t *nibbles, const digits *a) {
    for (size_t i = 0; i < ROWS / 2; i++) {
        nibbles[i] = eight_nibbles(a->words[2 * i], a->words[2 * i + 1]);
    }
}

/* The nibbles of b wait in r. Even the first half of the product overwrites them all. */
OWN_FRAME void mul_mod2(digits *r, const digits *a, const digits *b, extent needed) {
    uint32_t t[ROWS + SLACK], *product = t + ROWS / 2;
    const size_t strips = STRIPS_OF(needed, 8);

    to_nibbles(product, a);
    PRIVATE(nibble_matrix)(t, product);
    pad_matrix(product, ROWS / 2, STRIPS(NTRU_N, 8));
    to_nibbles(r->words, b);
    PRIVATE(even_strips)(t, r->words, ROWS / 2, strips);
    for (size_t i = 0; i < 5 * strips; i++) {
        from_nibbles(&r->words[2 * i], product[i]);
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}
