/* SPDX-License-Identifier: MIT */
/* Inversion mod 3 by bitsliced division steps (Bernstein and Yang, "Fast constant-time gcd
 * computation and modular inversion", 2019).
 *
 * f and g start as the modulus and the operand, leading coefficients first. A step negates f if
 * need be, adds it to g unless g leads with 0, and moves g forward one position. If it did add and
 * delta > 0, the old g becomes f. The cofactors are a second such pair, which starts as 0 and a
 * lone 1, and goes through the very same steps.
 *
 * After n steps f ends by position LAST - (n + 1 - delta) / 2, and g ends delta before that. So
 * from LAST - n / 2 on lies a tail in which only one of them is left, and nothing there needs
 * adding. The cofactors obey the same bounds, ORIGIN positions further on. */
#include "families/ntruprime/ring.h"
#include "unroll.h"

/* Where g's coefficient 0 starts. That is two steps early, with delta = -1, so that the cofactors'
 * tail can begin on a block's edge. */
#define LAST (PRIME_P + 1)

#define BATCH 32
#define STEPS ((2 * LAST + BATCH - 1) / BATCH * BATCH) /* those after 2 LAST - 1 leave f alone */
#define ORIGIN (STEPS - LAST) /* coefficient i of the inverse ends up i before this */
#define BLOCKS(positions) (((positions) + 63) / 64)

/* 64 coefficients: the even positions, then the odd, each from the top bit down. The sign of a zero
 * has no meaning. */
typedef struct {
    uint32_t nonzero[2], negative[2];
} slices;

typedef struct {
    slices f, g;
} block;

/* 32 coefficients in order, from the top bit down. */
typedef struct {
    uint32_t nonzero, negative;
} run;

typedef struct {
    /* A halfword holds four steps' decisions, from the top down: whether to negate, to replace f
     * and to add. Both halves of a word are equal. */
    uint32_t decisions[BATCH / 4];
    run entering; /* what the steps bring into the last block's g */

    /* The tail stands still while it is f's, and then moves as g's for the rest of the batch. */
    uint32_t tail_was_g, tail_negated; /* masks */
    uint32_t tail_moves;
} __attribute__((aligned(32))) batch;

typedef struct {
    batch steps;
    block remainders[BLOCKS(LAST + 1)], cofactors[BLOCKS(STEPS + 1)];
} state;

uint32_t PRIVATE(decide_steps)(batch *steps, const run pair[2], uint32_t minus_delta);
void PRIVATE(apply_steps)(block *first, block *end, const batch *steps);

static inline uint32_t exchange_bits(uint32_t x, uint32_t mask, unsigned distance) {
    const uint32_t change = (x ^ x >> distance) & mask;
    return x ^ change ^ change << distance;
}

/* Interleaves the top halves of two words, a bit of each in turn. */
static uint32_t interleave(uint32_t even, uint32_t odd) {
    uint32_t x = (even & 0xffff0000) | odd >> 16;
    x = exchange_bits(x, 0x0000ff00, 8);
    x = exchange_bits(x, 0x00f000f0, 4);
    x = exchange_bits(x, 0x0c0c0c0c, 2);
    return exchange_bits(x, 0x22222222, 1);
}

static inline run leading(const slices *a) {
    return (run){interleave(a->nonzero[0], a->nonzero[1]),
                 interleave(a->negative[0], a->negative[1])};
}

/* Decides a batch of steps, which the leading 32 coefficients settle. Takes and returns -delta. */
static OWN_FRAME uint32_t decide(batch *steps, const block *front, uint32_t minus_delta) {
    const run pair[2] = {leading(&front->f), leading(&front->g)}, f = pair[0], g = pair[1];

    /* While delta > 0, the first step that adds is the one that hands the tail to g. */
    const uint32_t was_g = ~mask_if_negative(minus_delta);
    uint32_t idle;
    __asm__("clz %0, %1" : "=r"(idle) : "r"(g.nonzero | was_g)); /* defined for 0, too */
    steps->tail_was_g = was_g;
    steps->tail_moves = BATCH - idle;
    steps->tail_negated = ~was_g & ~mask_if_negative(f.negative ^ g.negative << (idle & 31));

    return PRIVATE(decide_steps)(steps, pair, minus_delta);
}

/* Shifts a word left, as a product with a power of 2. The carry comes in and goes out. */
static inline uint32_t shift(uint32_t x, uint32_t power, uint32_t *carry) {
    const uint64_t wide = (uint64_t)x * power + *carry;
    *carry = (uint32_t)(wide >> 32);
    return (uint32_t)wide;
}

/* Takes a tail through the batch, and notes the coefficients that leave it. */
static OWN_FRAME void move_tail(block *first, block *end, batch *steps) {
    const uint32_t moves = steps->tail_moves, is_g = mask_if_nonzero(moves);
    const uint32_t crossed = mask_if_bit(moves, 0); /* even and odd change places */
    const uint32_t even_power = opaque(1U << moves / 2), odd_power = opaque(1U << (moves + 1) / 2);
    uint32_t even = 0, odd = 0;

    for (block *b = end; b-- > first;) {
        const uint32_t x = b->f.nonzero[0] | b->g.nonzero[0], y = b->f.nonzero[1] | b->g.nonzero[1];
        const uint32_t new_even = shift(choose(crossed, y, x), even_power, &even);
        const uint32_t new_odd = shift(choose(crossed, x, y), odd_power, &odd);
        b->f.nonzero[0] = new_even & ~is_g;
        b->f.nonzero[1] = new_odd & ~is_g;
        b->g.nonzero[0] = new_even & is_g;
        b->g.nonzero[1] = new_odd & is_g;
    }
    steps->entering.nonzero = interleave(even << 16, odd << 16);

    const uint32_t was_g = steps->tail_was_g, negated = steps->tail_negated & is_g;
    even = odd = 0;
    for (block *b = end; b-- > first;) {
        const uint32_t x = choose(was_g, b->g.negative[0], b->f.negative[0]) ^ negated;
        const uint32_t y = choose(was_g, b->g.negative[1], b->f.negative[1]) ^ negated;
        b->f.negative[0] = b->g.negative[0] = shift(choose(crossed, y, x), even_power, &even);
        b->f.negative[1] = b->g.negative[1] = shift(choose(crossed, x, y), odd_power, &odd);
    }
    steps->entering.negative = interleave(even << 16, odd << 16);
}

/* Runs one batch on a pair that is zero before position `front`, after `done` steps. A coefficient
 * moves at most one position a step, so those too far back to reach `origin` are dropped. */
static void advance(block *pair, size_t front, size_t origin, size_t done, batch *steps) {
    const size_t needed = STEPS - done <= LAST ? STEPS - done : LAST + 1;
    block *const tail = pair + BLOCKS(origin + LAST - done / 2);

    move_tail(tail, pair + BLOCKS(origin + needed), steps);
    PRIVATE(apply_steps)(pair + front / 64, tail, steps);
}

static inline uint32_t bit_of(size_t position) {
    return 0x80000000U >> (position / 2 % 32);
}

static OWN_FRAME void start(state *s, const small *g) {
    static const block zero;

    for (size_t i = 0; i < BLOCKS(STEPS + 1); i++) {
        s->cofactors[i] = zero;
    }
    s->cofactors[STEPS / 64].g.nonzero[0] = bit_of(STEPS);

    for (size_t i = 0; i < BLOCKS(LAST + 1); i++) {
        s->remainders[i] = zero;
    }
    /* LAST is even. Each word fills from its far end, and the first two stop one short. */
    for (size_t parity = 0; parity < 2; parity++) {
        const int8_t *c = g->c + parity;
        size_t count = LAST % 64 / 2 + 1 - parity;
        for (size_t i = BLOCKS(LAST + 1); i-- > 0; count = i > 1 ? 32 : 31) {
            uint32_t nonzero = 0, negative = 0;
            UNROLL(4)
            for (size_t n = count; n > 0; n--, c += 2) {
                nonzero = nonzero >> 1 | (uint32_t)*c << 31;
                negative = negative >> 1 | ((uint32_t)*c & 0x80000000U);
            }
            const unsigned unfilled = i == 0 ? 1 : 0;
            s->remainders[i].g.nonzero[parity] = nonzero >> unfilled;
            s->remainders[i].g.negative[parity] = negative >> unfilled;
        }
    }

    slices *const last = &s->remainders[PRIME_P / 64].f; /* x^p - x - 1 */
    s->remainders[0].f.nonzero[0] = bit_of(0);
    last->nonzero[0] = last->nonzero[1] = last->negative[0] = last->negative[1] = bit_of(PRIME_P);
}

/* f has become 1 or -1, and the inverse is its cofactor times that. */
static OWN_FRAME void finish(small *r, const state *s) {
    const uint32_t negate = mask_if_negative(s->remainders[0].f.negative[0]);

    for (size_t parity = 0; parity < 2; parity++) {
        int8_t *c = r->c + parity;
        size_t count = ORIGIN % 64 / 2 + 1 - parity; /* ORIGIN is even */
        for (const block *b = &s->cofactors[ORIGIN / 64]; c < r->c + PRIME_P; b--, count = 32) {
            const size_t skipped = (32 - count) % 32, left = (size_t)(r->c + PRIME_P + 1 - c) / 2;
            uint32_t nonzero = b->f.nonzero[parity] >> skipped;
            uint32_t negative = (b->f.negative[parity] ^ negate) >> skipped & nonzero;
            UNROLL(4)
            for (size_t n = count < left ? count : left; n > 0; n--, c += 2) {
                *c = (int8_t)((nonzero & 1) | mask_if_bit(negative, 0));
                nonzero >>= 1;
                negative >>= 1;
            }
        }
    }
    for (size_t i = PRIME_P; i < PRIME_PADDED; i++) {
        r->c[i] = (int8_t)opaque(0);
    }
}

OWN_FRAME uint32_t invert_mod3(small *r, const small *g) {
    state s;
    uint32_t minus_delta = 1;

    start(&s, g);
    for (size_t done = 0; done < STEPS; done += BATCH) {
        minus_delta = decide(&s.steps, s.remainders, minus_delta);
        advance(s.remainders, 0, 0, done, &s.steps);
        advance(s.cofactors, STEPS - done - BATCH, ORIGIN, done, &s.steps);
    }
    finish(r, &s);

    /* After 2 LAST - 1 steps delta is twice the degree of the gcd, and each later one adds 1. */
    return mask_if_nonzero(minus_delta + (STEPS - (2 * LAST - 1)));
}
