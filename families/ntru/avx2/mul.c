/* SPDX-License-Identifier: MIT */
/* The products mod q, as Toeplitz matrix-vector products mod 2^16 (Paksoy and Cenk, 2022).
 *
 * A split in two and a split in three make 15 products of size COLUMN. A transposition gives each
 * of them a lane, so that the further splits of tmvp_plan.h, and the schoolbook leaves, need no
 * shuffle. Operands may hold any 16-bit values, at any alignment. */
#include "families/ntru/ring.h"
#include "ntt_plan.h"
#include "operands.h"
#include "splits.h"
#include "tmvp_plan.h"

#define EVERY _Pragma("GCC unroll 32")

enum {
    COLUMN = TMVP_COLUMN,
    SIZE = 6 * COLUMN,
    ROOM = (SIZE + 15) / 16 * 16,
    LEAF_ROWS = TMVP_LEAF < 8    ? TMVP_LEAF
                : TMVP_LEAF < 14 ? 14 - TMVP_LEAF
                                 : 1,
};

#if 6 * TMVP_COLUMN < NTRU_N || NTRU_LOG_Q + TMVP_LOST_BITS > 16
#error "the plan is too short, or loses too many bits"
#endif

/* Holds x in a register here. Compilers would otherwise reorder long sums, and then spill. */
INLINE lanes pinned(lanes x) {
    __asm__ volatile("" : "+x"(x));
    return x;
}

/* Every product below is v = T v, in each lane, where T[i][j] = t[i - j + size - 1]. t has
 * 2 size elements, of which the last does not count. */
typedef void product(lanes *v, const lanes *t);

/* v stays in registers. The remaining registers sum a few rows at once, which share their loads. */
INLINE void leaf(lanes *v, const lanes *t) {
    lanes x[TMVP_LEAF];

    EVERY for (int j = 0; j < TMVP_LEAF; j++) {
        x[j] = v[j];
    }
    EVERY for (int top = 0; top < TMVP_LEAF; top += LEAF_ROWS) {
        const int rows = TMVP_LEAF - top < LEAF_ROWS ? TMVP_LEAF - top : LEAF_ROWS;
        lanes sum[LEAF_ROWS] = {{0}};
        __asm__ volatile("" : "+r"(t)); /* loading again is cheaper than keeping */
        EVERY for (int k = 0; k < TMVP_LEAF + rows - 1; k++) {
            const lanes diagonal = rows > 1 ? pinned(t[top + k]) : t[top + k];
            EVERY for (int i = 0; i < rows; i++) {
                const int j = i + TMVP_LEAF - 1 - k;
                if (j >= 0 && j < TMVP_LEAF) {
                    sum[i] = pinned(sum[i] + diagonal * x[j]);
                }
            }
        }
        EVERY for (int i = 0; i < rows; i++) {
            v[top + i] = sum[i];
        }
    }
}

/* In both splits, the first and the last matrix are windows on one sequence, a block apart. */
#define BLOCKS_2 4
#define BLOCKS_3 11

INLINE void split2(lanes *v, const lanes *t, size_t m, lanes *scratch, product *inner) {
    lanes *ends = scratch, *sum = scratch + 3 * m;

    for (size_t i = 0; i < m; i++) {
        lanes low[3], high[3], e[3];
        matrix2(low, t[i], t[m + i], t[2 * m + i]);
        matrix2(high, t[m + i], t[2 * m + i], t[3 * m + i]);
        vector2(e, v[i], v[m + i]);
        ends[i] = low[0];
        ends[m + i] = high[0];
        ends[2 * m + i] = high[2];
        sum[i] = e[1];
    }
    inner(sum, t + m);
    inner(v + m, ends);
    inner(v, ends + m);
    for (size_t i = 0; i < m; i++) {
        result2(&v[i], &v[m + i], v[m + i], sum[i], v[i]);
    }
}

INLINE void split3(lanes *v, const lanes *t, size_t m, lanes *scratch, product *inner) {
    lanes *ends = scratch, *middle = scratch + 3 * m, *spare = scratch + 9 * m;

    for (size_t i = 0; i < m; i++) {
        lanes blocks[6], low[5], high[5], e[5];
        EVERY for (size_t k = 0; k < 6; k++) {
            blocks[k] = pinned(t[k * m + i]);
        }
        matrix3(low, blocks);
        matrix3(high, blocks + 1);
        ends[i] = low[0];
        ends[m + i] = high[0];
        ends[2 * m + i] = high[4];
        EVERY for (size_t k = 0; k < 3; k++) {
            middle[2 * k * m + i] = low[k + 1];
            middle[(2 * k + 1) * m + i] = high[k + 1];
        }
        vector3(e, v[i], v[m + i], v[2 * m + i]);
        v[m + i] = e[1];
        spare[i] = e[2];
        spare[m + i] = e[3];
    }
    inner(v + 2 * m, ends);
    inner(v, ends + m);
    inner(v + m, middle);
    inner(spare, middle + 2 * m);
    inner(spare + m, middle + 4 * m);
    for (size_t i = 0; i < m; i++) {
        const lanes p[5] = {v[2 * m + i], v[m + i], spare[i], spare[m + i], v[i]};
        result3(&v[i], &v[m + i], &v[2 * m + i], p);
    }
}

static OWN_FRAME void level0(lanes *v, const lanes *t) {
    leaf(v, t);
}

#define DEFINE_LEVEL(name, ways, block, inner)                                                     \
    static OWN_FRAME void name(lanes *v, const lanes *t) {                                         \
        lanes scratch[BLOCKS_##ways * (block)];                                                    \
        split##ways(v, t, block, scratch, inner);                                                  \
    }
TMVP_LEVELS(DEFINE_LEVEL)

/* Transposes the 8 x 8 matrix in each half of the vectors. */
INLINE void transpose_halves(lanes x[8]) {
    EVERY for (size_t round = 0; round < 3; round++) {
        lanes y[8];
        EVERY for (size_t i = 0; i < 4; i++) {
            y[2 * i] = (lanes)_mm256_unpacklo_epi16((__m256i)x[i], (__m256i)x[i + 4]);
            y[2 * i + 1] = (lanes)_mm256_unpackhi_epi16((__m256i)x[i], (__m256i)x[i + 4]);
        }
        EVERY for (size_t i = 0; i < 8; i++) {
            x[i] = y[i];
        }
    }
}

INLINE void transpose(lanes to[16], const lanes from[16]) {
    lanes x[16];

    EVERY for (size_t i = 0; i < 16; i++) {
        x[i] = from[i];
    }
    transpose_halves(x);
    transpose_halves(x + 8);
    EVERY for (size_t i = 0; i < 8; i++) {
        to[i] = (lanes)_mm256_permute2x128_si256((__m256i)x[i], (__m256i)x[i + 8], 0x20);
        to[i + 8] = (lanes)_mm256_permute2x128_si256((__m256i)x[i], (__m256i)x[i + 8], 0x31);
    }
}

/* Where the tile at i starts, so that the last one ends with the array. */
INLINE size_t tile(size_t i, size_t length) {
    return i + 16 < length ? i : length - 16;
}

static void spread_matrix(lanes *to, const uint16_t *t) {
    for (size_t i = 0; i < 2 * COLUMN; i += 16) {
        const size_t at = tile(i, 2 * COLUMN);
        lanes halves[3][5], rows[16] = {{0}};
        EVERY for (size_t k = 0; k < 5; k++) {
            const uint16_t *from = t + at + k * COLUMN;
            lanes m[3];
            matrix2(m, load(from), load(from + 3 * COLUMN), load(from + 6 * COLUMN));
            EVERY for (size_t h = 0; h < 3; h++) {
                halves[h][k] = m[h];
            }
        }
        EVERY for (size_t h = 0; h < 3; h++) {
            matrix3(rows + 5 * h, halves[h]);
        }
        transpose(to + at, rows);
    }
}

static void spread_vector(lanes *to, const uint16_t *v) {
    for (size_t i = 0; i < COLUMN; i += 16) {
        const size_t at = tile(i, COLUMN);
        lanes e[3][3], rows[16] = {{0}};
        EVERY for (size_t k = 0; k < 3; k++) {
            vector2(e[k], load(v + at + k * COLUMN), load(v + at + (k + 3) * COLUMN));
        }
        EVERY for (size_t h = 0; h < 3; h++) {
            vector3(rows + 5 * h, e[0][h], e[1][h], e[2][h]);
        }
        transpose(to + at, rows);
    }
}

static void gather_result(uint16_t *r, const lanes *from) {
    for (size_t i = 0; i < COLUMN; i += 16) {
        const size_t at = tile(i, COLUMN);
        lanes rows[16], p[3][3];
        transpose(rows, from + at);
        EVERY for (size_t h = 0; h < 3; h++) {
            result3(&p[0][h], &p[1][h], &p[2][h], rows + 5 * h);
        }
        EVERY for (size_t k = 0; k < 3; k++) {
            lanes low, high;
            result2(&low, &high, p[k][0], p[k][1], p[k][2]);
            store(r + at + k * COLUMN, low);
            store(r + at + (k + 3) * COLUMN, high);
        }
    }
}

/* The operands of the whole product, where t[k] is coefficient k - (SIZE - 1) mod n of the first.
 */
typedef struct {
    uint16_t v[ROOM];
    uint16_t t[2 * ROOM + 16];
} __attribute__((aligned(32))) operands;

INLINE void lay_out(operands *o, const poly *a, const void *b, reader *read_b) {
    const lanes zero = {0};

    EVERY for (size_t i = 0; i < SIZE - NTRU_N; i += 16) {
        store(o->t + i, zero);
    }
    EVERY for (size_t i = SIZE - 1 + USED; i < 2 * SIZE; i += 16) {
        store(o->t + i, zero);
    }
    EVERY for (size_t i = USED; i < ROOM; i += 16) {
        store(o->v + i, zero);
    }
    for (size_t i = 0; i < USED; i += 16) {
        store(o->t + SIZE - 1 - NTRU_N + i, from_poly(a, i));
        store(o->v + i, read_b(b, i));
    }
    for (size_t i = 0; i < USED; i += 16) {
        store(o->t + SIZE - 1 + i, from_poly(a, i));
    }
}

static OWN_FRAME void multiply(poly *r, operands *o) {
    lanes t[2 * COLUMN], v[COLUMN];

    spread_vector(v, o->v);
    spread_matrix(t, o->t);
    TMVP_TOP(v, t);
    gather_result(o->v, v);
    for (size_t i = 0; i < USED; i += 16) {
        store(r->c + i, load(o->v + i) >> TMVP_LOST_BITS & (NTRU_Q - 1));
    }
    clear_padding(r);
}

OWN_FRAME void mul_q(poly *b, const poly *a) {
    operands o;

    lay_out(&o, a, b, from_poly);
    multiply(b, &o);
}

/* A ternary product by NTTs needs two primes. Where that is slower, the set plans for only one, and
 * the ternary product is a Toeplitz product too. */
#if NTT_PRIMES == 1
OWN_FRAME void mul_ternary(poly *r, const poly *a, const digits *t) {
    operands o;

    lay_out(&o, a, t, from_digits);
    multiply(r, &o);
}
#endif
