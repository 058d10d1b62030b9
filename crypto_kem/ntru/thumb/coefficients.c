/* The steps between the products, four coefficients at a time. */
#include "ring.h"
#include "ternary.h"

/* Adds four signed bytes to coefficients 4i to 4i + 3. */
static inline __attribute__((always_inline)) void add_four(poly *a, size_t i, uint32_t bytes) {
    const uint32_t mask = in_register(EACH_HALF(NTRU_Q - 1));
    const uint32_t low = a->words[2 * i], high = a->words[2 * i + 1];
    const four_halves step = widen_bytes(bytes);
    a->words[2 * i] = add_halves(low, step.low) & mask;
    a->words[2 * i + 1] = add_halves(high, step.high) & mask;
}

#if NTRU_HRSS
void add_lift(poly *a, const digits *m, int32_t sign) {
    uint32_t total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        total = sum_bytes(total, m->words[i]);
    }

    /* t is the running sum of kappa - m[i] mod 3, and the lift is t[i - 1] - t[i]. Kept plus 1,
     * t's digits subtract like its values. Negating m negates the lift. */
    const uint32_t minus = in_register(sign > 0 ? 2 : 1), ones = in_register(EACH_BYTE(1));
    const uint32_t kappa = EACH_BYTE(mod3(total * (NTRU_N % 3) * (3 - minus)));
    uint32_t below = 1;
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t t = bytes_mod3((m->words[i] * minus + kappa + below) * ones);
        add_four(a, i, sub_bytes(t << 8 | below, t));
        below = t >> 24;
    }
    a->c[NTRU_N - 1] = (a->c[NTRU_N - 1] + below - 1) & (NTRU_Q - 1);
}
#else
void add_lift(poly *a, const digits *m, int32_t sign) {
    /* The digit 1 adds the byte `sign`, and the digit 2 its negative. */
    const uint32_t for_one = in_register((uint8_t)sign), for_two = in_register((uint8_t)-sign);
    const uint32_t ones = in_register(EACH_BYTE(1));
#pragma GCC unroll 2
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t word = m->words[i];
        add_four(a, i, (word & ones) * for_one + (word >> 1 & ones) * for_two);
    }
}
#endif

void centred_mod3(digits *r, const poly *a) {
    /* Flipping the top bit gives the centred value plus q/2, and a constant is a multiple of Phi.
     * The first two bits of the fraction of x / 3 are x mod 3. */
    const uint32_t last = mod3(a->c[NTRU_N - 1] ^ NTRU_Q / 2);
    const uint32_t top = in_register(EACH_HALF(NTRU_Q / 2)), third = UINT32_MAX / 3 + 1;
    const uint32_t mask = in_register(EACH_HALF(3));
#pragma GCC unroll 2
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t low = a->words[2 * i] ^ top, high = a->words[2 * i + 1] ^ top;
        const uint32_t even = low_halves(times_low_half(third, low), times_low_half(third, high));
        const uint32_t odd = low_halves(times_high_half(third, low), times_high_half(third, high));
        r->words[i] = (even >> 14 & mask) | (odd >> 14 & mask) << 8;
    }
    finish_digits(r, last);
}

void reduce_to_ternary(digits *a) {
    const uint32_t minus_last = EACH_BYTE(3 - a->c[NTRU_N - 1]);
#pragma GCC unroll 4
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        a->words[i] = small_bytes_mod3(a->words[i] + minus_last);
    }
    a->c[NTRU_N - 1] = 0;
}

uint32_t read_ternary(digits *t, const poly *a) {
    /* Plus 1, every coefficient must be 0, 1 or 2 mod q: no high bit, and not both low ones. */
    const uint32_t offset = EACH_HALF(NTRU_Q + 1 - a->c[NTRU_N - 1]);
    const uint32_t mask = in_register(EACH_HALF(3));
    uint32_t any = 0, both = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        const uint32_t low = a->words[2 * i] + offset, high = a->words[2 * i + 1] + offset;
        const uint32_t bytes = (low_halves(low, high) & mask) | (high_halves(low, high) & mask)
                                                                    << 8;
        any |= low | high;
        both |= bytes & bytes >> 1;
        t->words[i] = small_bytes_mod3(bytes + EACH_BYTE(2));
    }
    finish_digits(t, 0);
    return (any & EACH_HALF(NTRU_Q - 4)) | (both & EACH_BYTE(1));
}

uint32_t weight_error(const digits *t) {
    uint32_t ones = 0, total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < DIGIT_WORDS; i++) {
        ones = sum_bytes(ones, t->words[i] & EACH_BYTE(1));
        total = sum_bytes(total, t->words[i]);
    }
    return (ones ^ NTRU_WEIGHT / 2) | (total ^ 3 * (NTRU_WEIGHT / 2));
}
