/* SPDX-License-Identifier: MIT */
/* The product mod 3: the way into and out of toeplitz_mod3.S.
 *
 * With h = a b as plain polynomials, coefficient i of the result is h[i] + h[p + i] + h[p + i - 1].
 * That is a Toeplitz product with diagonals a[k] + a[p + k] + a[p + k - 1], except that coefficient
 * 0 must not have the last term. */
#include "common/arith/thumb/simd.h"
#include "families/ntruprime/ring.h"

enum { WORDS = PRIME_PADDED / 4, LAST = PRIME_P / 4 }; /* word LAST has one coefficient */

void PRIVATE(toeplitz_mod3)(uint32_t *r, const uint32_t *t, const uint32_t *v);

#define BYTES(value) (0x01010101U * (value))

/* Bytes of -1 become 2. */
SIMD_FUNCTION to_digits(uint32_t x) {
    uint32_t result;
    __asm__("uadd8 %0, %1, %2\n\tsel %0, %0, %1" : "=&r"(result) : "r"(x), "r"(BYTES(3)) : "cc");
    return result;
}

/* Takes `amount` from each byte that has as much. */
SIMD_FUNCTION reduce_once(uint32_t x, uint32_t amount) {
    uint32_t result;
    __asm__("usub8 %0, %1, %2\n\tsel %0, %0, %1"
            : "=&r"(result)
            : "r"(x), "r"(BYTES(amount))
            : "cc");
    return result;
}

static OWN_FRAME void write_operands(uint32_t *t, uint32_t *v, const small *a, const small *b) {
    uint32_t *const wrapped = t + WORDS - LAST;
    uint32_t digits = to_digits(a->words[0]);

    for (size_t i = 0; i < WORDS - LAST; i++) {
        t[i] = t[WORDS + LAST + i] = v[LAST + i] = opaque(0);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < LAST; i++) {
        const uint32_t next = to_digits(a->words[i + 1]), other = to_digits(b->words[i]);
        t[WORDS + i] = digits;
        wrapped[i] = reduce_once(opaque(digits + (digits >> 8)) + (next << 24), 3);
        v[i] = other;
        digits = next;
    }
    t[WORDS + LAST] = digits;
    t[WORDS] = reduce_once(t[WORDS] + digits, 3);
    v[LAST] = to_digits(b->words[LAST]);
}

/* Bytes in [-60, 120] become -1, 0 and 1. They are reduced one too high, and then lowered. */
SIMD_FUNCTION centre(uint32_t x) {
    x = add_bytes(x, BYTES(61));
    x -= in_register(15) * (x >> 4 & in_register(BYTES(0x0f))); /* at most 25 */
    x -= in_register(3) * (x >> 2 & in_register(BYTES(0x07)));  /* at most 8 */
    return add_bytes(reduce_once(reduce_once(x, 6), 3), BYTES(0xff));
}

OWN_FRAME void mul_mod3(small *a, const small *b) {
    uint32_t t[2 * WORDS], v[WORDS];
    const int32_t top = a->c[PRIME_P - 1] * b->c[PRIME_P - 1]; /* h[2p - 2] */

    write_operands(t, v, a, b);
    PRIVATE(toeplitz_mod3)(a->words, t, v);
#pragma GCC unroll 4
    for (size_t i = 0; i <= LAST; i++) {
        a->words[i] = centre(a->words[i]);
    }
    a->words[LAST] &= 0xff;
    for (size_t i = LAST + 1; i < WORDS; i++) {
        a->words[i] = opaque(0);
    }
    /* The last coefficient is h[p - 1] + h[2p - 2]. */
    a->c[0] = (int8_t)centred_3(a->c[0] - a->c[PRIME_P - 1] + top);
}
