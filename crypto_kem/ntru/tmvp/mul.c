/* Products with ternary operands, through the set's chain of splits (chain.S). */
#include "ring.h"
#include "thumb/ternary.h"

/* The coefficients are right mod 2^16, but not reduced. t may be r->half[1]. */
static void from_ternary(poly *r, const digits *t) {
    const int32_t last = signed_digit(t->c[NTRU_N - 1]);
#pragma GCC unroll 2
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const four_halves values = widen_bytes(signed_bytes(t->words[i]));
        r->words[2 * i] = values.low;
        r->words[2 * i + 1] = values.high;
    }
    finish_poly(r, (uint32_t)last);
}

void mul_ternary(poly *r, const poly *a, const digits *t) {
    from_ternary(r, t);
    mul_q(r, a);
}
