/* SPDX-License-Identifier: MIT */
/* Inversion mod q by jumps of division steps: Bernstein and Yang, "Fast constant-time gcd
 * computation and modular inversion" (2019).
 *
 * The pair of remainders (f, g) and the pair of their cofactors (v, r) stay transformed from first
 * to last. The 16 cosets are enough: the division by x^ROW that ends a jump is exact, so neither
 * pair outgrows 16 rows. Only the front of f and g is brought back, to choose the next jump.
 * Constant factors are left to one correction at the end. */
#include "common/arith/thumb/simd.h"
#include "families/ntruprime/ring.h"
#include "jump.h"
#include "unroll.h"

/* This is one step more than is needed, which only multiplies v by x. */
#define STEPS (2 * PRIME_P)
#define JUMPS 16

#define BOTH_Q (PRIME_Q * 0x10001U)
#define HALF (PRIME_PADDED / 2)
#define GROUP 4 /* so many cosets' matrices are split at a time */

_Static_assert(STEPS > (JUMPS - 1) * ROW, "the last jump, and the top row, must not be empty");

typedef struct {
    long_poly remainders, cofactors;
} state;

typedef union {
    poly result;
    small halves;
    row joined[8];
    uint32_t tape[TAPE_F_COFACTORS + ROW];
    block_matrix split[6 * GROUP];
} workspace;

_Static_assert(sizeof(workspace) == sizeof(poly), "the result must be able to lend its memory");

static void fill(uint32_t *words, size_t count, uint32_t value) {
    UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        words[i] = opaque(value);
    }
}

static size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

/* Since the steps end with g = 0 and a constant f, neither has more coefficients than there are
 * steps to go. Cosets beyond that are dropped, and have the weight 0. */
static size_t cosets_in_use(size_t jumps_done) {
    return at_most(2 * (JUMPS - jumps_done), 16);
}

/* f and g are the modulus and the operand, reversed; v = 0 and r = 1. f = 1 - x^(p-1) - x^p needs
 * no evaluating, so the two halves of g are evaluated as a pair. */
static OWN_FRAME void start(state *s, small *halves, const small *operand) {
    for (size_t i = 0; i < HALF; i++) {
        const size_t from = PRIME_P - 1 - i;
        halves->c[2 * i] = operand->c[from];
        halves->c[2 * i + 1] = (int8_t)(from >= HALF ? operand->c[from - HALF] : 0);
    }
    evaluate_small(s->remainders.rows, halves, evaluation);
    fill(s->cofactors.words, 8 * ROW, 0);

    for (size_t j = 0; j < 16; j++) {
        const jump_coset *const at = &jump_cosets[j];
        row *const pair = &s->remainders.rows[j];
        const int32_t z_to_the_8 = at->z_to_the_8;
        for (size_t i = 0; i < ROW / 2; i++) {
            const int32_t g = centred_q(pair->c[2 * i] + z_to_the_8 * pair->c[2 * i + 1]);
            pair->words[i] = (uint32_t)g << 16;
        }
        pair->c[0] = at->remainder_scale;
        pair->c[2 * (PRIME_P - 1) % ROW] = pair->c[2 * PRIME_P % ROW] = (int16_t)-at->top_row_scale;
        split_row(pair, pair, cosets[j].split);

        for (size_t i = 1; i < ROW; i += BLOCK) {
            s->cofactors.rows[j].c[i] = at->cofactor_scale;
        }
    }
}

/* Brings back the lowest ROW coefficients of f and g, plus 2q so that none is negative. */
static OWN_FRAME void find_front(row front[2], row joined[8], const long_poly *pair, size_t count) {
    fill(front[0].words, ROW / 2, 2 * BOTH_Q);
    fill(front[1].words, ROW / 2, 2 * BOTH_Q);
    for (size_t first = 0; first < count; first += 8) {
        for (size_t j = first; j < at_most(first + 8, count); j++) {
            join_row(&joined[j - first], &pair->rows[j], cosets[j].join);
        }
        combine(front, joined, to_front[count / 2 - 1][first / 8]);
    }
}

static OWN_FRAME void write_tape(uint32_t *tape, const row front[2]) {
    fill(tape, TAPE_G_COFACTORS, 0);
    tape[TAPE_G_COFACTORS] = 1 << 16;
    for (size_t i = 0; i < ROW / 2; i++) {
        tape[TAPE_REMAINDERS + i] = opaque(front[0].words[i]);
        tape[TAPE_REMAINDERS + ROW / 2 + i] = opaque(front[1].words[i]);
    }
    tape[TAPE_F_COFACTORS - 2] = tape[TAPE_F_COFACTORS - 1] = 0;
    tape[TAPE_F_COFACTORS] = 1;
}

/* Reads a column of the jump's matrix from the cofactors that end at `last`, and spoils the tape.
 */
static OWN_FRAME void read_column(uint32_t column[6][2][WORDS], uint32_t *last, size_t steps) {
    uint32_t *from = last - steps;

    fill(last + 1, ROW - steps, 0);
    from[0] = (from[0] & 0xffff0000) | (from[ROW] & 0xffff);
    for (size_t k = 0; k < 6; k++) {
        UNROLL(9)
        for (size_t i = 0; i < WORDS; i++, from++) {
            const uint32_t first = from[0], second = from[ROW / 2];
            column[k][0][i] = subtract_halves(low_halves(first, second), BOTH_Q);
            column[k][1][i] = subtract_halves(high_halves(first, second), BOTH_Q);
        }
    }
}

/* Multiplies both pairs by the matrix; the remainders on only `count` cosets. */
static OWN_FRAME void apply(state *s, block_matrix *split, const jump_matrix *by, size_t count) {
    for (size_t first = 0; first < 16; first += GROUP) {
        for (size_t j = 0; j < GROUP; j++) {
            split_matrix(&split[6 * j], by, jump_cosets[first + j].factors);
        }
        mul_block_matrices(&s->cofactors.rows[first], split, &roots[first], GROUP);
        if (first < count) {
            mul_block_matrices(&s->remainders.rows[first], split, &roots[first],
                               at_most(count - first, GROUP));
        }
    }
}

static int32_t jump(state *s, workspace *room, int32_t delta, size_t done) {
    const size_t steps = at_most(STEPS - done * ROW, ROW);
    union {
        row front[2];
        jump_matrix matrix;
    } slot; /* they take turns */

    find_front(slot.front, room->joined, &s->remainders, cosets_in_use(done));
    write_tape(room->tape, slot.front);
    delta = divsteps_q(room->tape, delta, steps);
    read_column(slot.matrix.column[0], &room->tape[TAPE_F_COFACTORS], steps);
    read_column(slot.matrix.column[1], &room->tape[TAPE_G_COFACTORS], steps);
    apply(s, room->split, &slot.matrix, cosets_in_use(done + 1));
    return delta;
}

/* Returns 1 / x mod q, as x^(q - 2), by Fermat's little theorem. */
static int32_t reciprocal(int32_t x) {
    int32_t power = 1;
    for (uint32_t bit = 1 << 12; bit > 0; bit >>= 1) {
        power = centred_q(power * power);
        if ((PRIME_Q - 2) & bit) {
            power = centred_q(power * x);
        }
    }
    return power;
}

/* v is x^2 times a multiple of the inverse, reversed. The constant term of its product with the
 * operand says which multiple. */
static OWN_FRAME void finish(poly *r, long_poly *cofactors, const small *operand) {
#pragma GCC unroll 1
    for (size_t j = 0; j < 16; j++) {
        join_row(&cofactors->rows[j], &cofactors->rows[j], cosets[j].join);
    }
    interpolate(cofactors->rows, interpolation);

    int32_t constant = cofactors->c[2 * (PRIME_P + 1)] * operand->c[0];
    for (size_t i = 1; i < PRIME_P; i++) {
        constant += cofactors->c[2 * (i + 1)] * operand->c[i];
    }

    const int32_t scale = reciprocal(centred_q(3 * constant));
    fill(&r->words[PRIME_P / 2], PRIME_PADDED / 2 - PRIME_P / 2, 0);
    for (size_t i = 0; i < PRIME_P; i++) {
        r->c[i] = (int16_t)centred_q(scale * cofactors->c[2 * (PRIME_P + 1 - i)]);
    }
}

OWN_FRAME void invert_triple(poly *r, const small *f) {
    state s;
#if IMPL_SAVES_STACK
    workspace *const room = (workspace *)r;
#else
    workspace room[1];
#endif

    start(&s, &room->halves, f);
    int32_t delta = 1;
    for (size_t done = 0; done < JUMPS; done++) {
        delta = jump(&s, room, delta, done);
    }
    finish(r, &s.cofactors, f);
}
