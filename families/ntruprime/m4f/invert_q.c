/* SPDX-License-Identifier: MIT */
/* Inversion mod q by jumps of division steps: Bernstein and Yang, "Fast constant-time gcd
 * computation and modular inversion" (2019).
 *
 * The remainders f and g, and their cofactors v and r, stay transformed from first to last. Eight
 * cosets are enough: the division by z that ends a jump is exact, so no remainder outgrows 8 rows.
 * Only the low rows of f and g are brought back, to choose the next jump. The divisions by z are
 * left to the weights that do so, and all constant factors to one correction at the end. */
#include "common/arith/thumb/simd.h"
#include "families/ntruprime/ring.h"
#include "jump.h"

/* This is one step more than is needed, which only multiplies v by x. */
#define STEPS (2 * PRIME_P)
#define JUMPS 16

#define BOTH_ZERO (PRIME_Q * 0x10001U) /* a word of the tape in which f and g are 0 */

enum { V, R, F, G };

typedef struct {
    row of[8][4]; /* by coset, then V to G */
} transforms;

typedef union {
    row rows[8];
    int16_t c[8 * ROW];
    uint32_t words[4 * ROW];
    uint32_t tape[TAPE_F_COFACTORS + 1];
    row split[4];
} workspace;

static void fill(uint32_t *words, size_t count, uint32_t value) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        words[i] = opaque(value);
    }
}

static void transform(transforms *all, size_t which, const workspace *in) {
    for (size_t j = 0; j < 8; j++) {
        combine(&all->of[j][which], in->rows, &to_cosets[j]);
        split_row(&all->of[j][which], &all->of[j][which], cosets[j].split);
    }
}

/* Since the steps end with g = 0 and a constant f, neither has more coefficients than there are
 * steps to go. Cosets beyond that are dropped, and have the weight 0. */
static size_t cosets_in_use(size_t jumps_done) {
    return jumps_done < 8 ? 8 : JUMPS - jumps_done;
}

static void join_cosets(workspace *out, const transforms *all, size_t which, size_t count) {
    for (size_t j = 0; j < count; j++) {
        join_row(&out->rows[j], &all->of[j][which], cosets[j].join);
    }
}

/* f and g are the modulus and the operand, reversed; v = 0 and r = 1. */
static void start(transforms *all, workspace *room, const small *operand) {
    fill(room->words, sizeof room->words / 4, 0);
    room->c[0] = 1;
    room->c[PRIME_P - 1] = room->c[PRIME_P] = -1;
    transform(all, F, room);

    room->c[PRIME_P] = 0;
    for (size_t i = 0; i < PRIME_P; i++) {
        room->c[i] = (int16_t)operand->c[PRIME_P - 1 - i];
    }
    transform(all, G, room);

    for (size_t j = 0; j < 8; j++) {
        fill(all->of[j][V].words, ROW / 2, 0);
        fill(all->of[j][R].words, ROW / 2, 0);
        for (size_t i = 0; i < ROW; i += BLOCK) {
            all->of[j][R].c[i] = 1;
        }
    }
}

static void write_tape(uint32_t *tape, const row low[2]) {
    fill(tape, TAPE_REMAINDERS, BOTH_ZERO);
    tape[TAPE_G_COFACTORS] = BOTH_ZERO + (1 << 16);
    for (size_t i = 0; i < ROW / 2; i++) {
        const uint32_t f = add_halves(low[0].words[i], BOTH_ZERO);
        const uint32_t g = add_halves(low[1].words[i], BOTH_ZERO);
        tape[TAPE_REMAINDERS + 2 * i] = low_halves(f, g);
        tape[TAPE_REMAINDERS + 2 * i + 1] = high_halves(f, g);
    }
    tape[TAPE_F_COFACTORS - 2] = tape[TAPE_F_COFACTORS - 1] = BOTH_ZERO;
    tape[TAPE_F_COFACTORS] = BOTH_ZERO + 1;
}

/* Reads a column of the jump's matrix from the cofactors that end at `last`. Its upper entry is a
 * multiple of x, and is stored without that factor so that it fits a row. */
static void read_column(row *upper, row *lower, const uint32_t *last, size_t steps) {
    const uint32_t *from = last - steps;
    for (size_t i = 0; i < steps / 2; i++, from += 2) {
        upper->words[i] = subtract_halves(low_halves(from[1], from[2]), BOTH_ZERO);
        lower->words[i] = subtract_halves(high_halves(from[0], from[1]), BOTH_ZERO);
    }
    fill(&upper->words[steps / 2], (ROW - steps) / 2, 0);
    fill(&lower->words[steps / 2], (ROW - steps) / 2, 0);
}

static int32_t jump(transforms *all, workspace *room, int32_t delta, size_t done) {
    const size_t steps = done < JUMPS - 1 ? ROW : STEPS - (JUMPS - 1) * ROW;
    row matrix[4];

    for (size_t i = 0; i < 2; i++) {
        join_cosets(room, all, F + i, cosets_in_use(done));
        combine(&matrix[i], room->rows, &to_low_row[done]);
    }
    write_tape(room->tape, matrix);
    delta = divsteps_q(room->tape, delta, steps);
    read_column(&matrix[0], &matrix[2], &room->tape[TAPE_F_COFACTORS], steps);
    read_column(&matrix[1], &matrix[3], &room->tape[TAPE_G_COFACTORS], steps);

    for (size_t j = 0; j < 8; j++) {
        for (size_t i = 0; i < 4; i++) {
            split_row(&room->split[i], &matrix[i], cosets[j].split);
        }
        mul_block_matrices(all->of[j], room->split, cosets[j].roots,
                           j < cosets_in_use(done + 1) ? 4 : 2);
    }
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
static void finish(poly *r, const workspace *v, const small *operand) {
    int32_t constant = v->c[PRIME_P + 1] * operand->c[0];
    for (size_t i = 1; i < PRIME_P; i++) {
        constant += v->c[i + 1] * operand->c[i];
    }

    const int32_t scale = reciprocal(centred_q(3 * constant));
    fill(&r->words[PRIME_P / 2], PRIME_PADDED / 2 - PRIME_P / 2, 0);
    for (size_t i = 0; i < PRIME_P; i++) {
        r->c[i] = (int16_t)centred_q(scale * v->c[PRIME_P + 1 - i]);
    }
}

OWN_FRAME void invert_triple(poly *r, const small *f) {
    union {
        transforms all;
        workspace v;
    } state;
    workspace room;

    start(&state.all, &room, f);
    int32_t delta = 1;
    for (size_t done = 0; done < JUMPS; done++) {
        delta = jump(&state.all, &room, delta, done);
    }

    join_cosets(&room, &state.all, V, 8);
    for (size_t i = 0; i < 8; i++) {
        combine(&state.v.rows[i], room.rows, &from_cosets[i]);
    }
    finish(r, &state.v, f);
}
