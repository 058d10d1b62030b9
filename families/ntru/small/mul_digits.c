/* SPDX-License-Identifier: MIT */
/* The products of small digits, by the schoolbook rule. Each is written over its own matrix. */
#include "families/ntru/ring.h"
#include "families/ntru/thumb/nibbles.h"
#include "packed_rows.h"

typedef void toeplitz(uint32_t *r, const uint32_t *t, const uint32_t *v, size_t strips);
toeplitz PRIVATE(mod2_strips), PRIVATE(mod3_strips), PRIVATE(mod8_strips), PRIVATE(bits_strips);
void PRIVATE(nibble_matrix)(uint32_t *t, const uint32_t *a);
void PRIVATE(byte_matrix)(uint32_t *t, const uint32_t *a);
void PRIVATE(from_ternary)(poly *r, const digits *t);

enum { SLACK = 5, MATRIX_ROOM = 2 * ROWS + SLACK };

OWN_FRAME void mul_small(poly *r, const digits *s, const digits *t, extent needed) {
    poly a;

    (void)needed;
    PRIVATE(from_ternary)(&a, s);
    mul_ternary(r, &a, t);
}

static size_t words_of(extent needed, size_t digits_each) {
    return needed == WHOLE ? NTRU_N / digits_each + 1 : NTRU_N / 2 / digits_each + 1;
}

/* Returns how many strips a product needs. Each makes five words, and a product has one diagonal
 * more than it has words. Both branches divide constants, so no division is compiled. */
static size_t strips_of(extent needed, size_t digits_each) {
    return needed == WHOLE ? words_of(WHOLE, digits_each) / 5 + 1
                           : words_of(FIRST_HALF, digits_each) / 5 + 1;
}

/* The top strip may read past the matrix, for diagonals whose sums are dropped. */
static inline void pad_matrix(uint32_t *upper_half, size_t rows, size_t digits_each) {
    for (size_t i = rows; i < 5 * strips_of(WHOLE, digits_each) - 1; i++) {
        upper_half[i] = opaque(0);
    }
}

static OWN_FRAME void mul_bytes(digits *r, const digits *a, const digits *b, extent needed,
                                toeplitz *kernel) {
    uint32_t t[MATRIX_ROOM], *product = t + ROWS;

    PRIVATE(byte_matrix)(t, a->words);
    pad_matrix(product, ROWS, 4);
    kernel(product, t, b->words, strips_of(needed, 4));
    for (size_t i = 0; i < words_of(needed, 4); i++) {
        r->words[i] = kernel == PRIVATE(mod3_strips) ? bytes_mod3(product[i]) : product[i];
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}

void mul_mod3(digits *r, const digits *a, const digits *b, extent needed) {
    mul_bytes(r, a, b, needed, PRIVATE(mod3_strips));
}

void mul_mod8(digits *r, const digits *a, const digits *b, extent needed) {
    mul_bytes(r, a, b, needed, PRIVATE(mod8_strips));
}

void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed) {
    mul_bytes(r, a, bits, needed, PRIVATE(bits_strips));
}

static OWN_FRAME void to_nibbles(uint32_t *nibbles, const digits *a) {
    for (size_t i = 0; i < ROWS / 2; i++) {
        nibbles[i] = eight_nibbles(a->words[2 * i], a->words[2 * i + 1]);
    }
}

OWN_FRAME void mul_mod2(digits *r, const digits *a, const digits *b, extent needed) {
    uint32_t t[ROWS + SLACK], v[ROWS / 2], *product = t + ROWS / 2;

    to_nibbles(v, a);
    PRIVATE(nibble_matrix)(t, v);
    pad_matrix(product, ROWS / 2, 8);
    to_nibbles(v, b);
    PRIVATE(mod2_strips)(product, t, v, strips_of(needed, 8));
    for (size_t i = 0; i < words_of(needed, 8); i++) {
        from_nibbles(&r->words[2 * i], product[i]);
    }
    finish_digits(r, needed == WHOLE ? r->c[NTRU_N - 1] : 0);
}
