/* SPDX-License-Identifier: MIT */
/* The transform mod q behind the product and the inversion. Assembly includes this too.
 *
 * A polynomial is 8 rows of 6 blocks. With y = x^BLOCK and z = y^6, a row is a coefficient of z. As
 * 6 divides q - 1, z - c^6 is the product of the six y - r with r^6 = c^6: a coset of roots.
 * So a polynomial goes to its remainders mod z - c^6, one row for each coset, and each of those to
 * six blocks mod x^BLOCK - r. There products are small Toeplitz matrices.
 *
 * The inversion uses the same kernels on pairs of polynomials, a coefficient of each to a word.
 * A block then has WORDS coefficients of both, y is x^WORDS, and the pair is 16 rows.
 *
 * Every step is a dense matrix on SMLAD, so q needs no other roots of unity. Values are signed and
 * only partly reduced: gen_table/ntruprime/cosets.py bounds them, and writes the constants.
 * Rows are word-aligned and secret. The kernels use all registers, and the slots of slots.inc. */
#ifndef NTRUPRIME_ROWS_H
#define NTRUPRIME_ROWS_H

#include "families/ntruprime/sizes.h"

#define BLOCK (PRIME_PADDED / 48)
#define ROW (6 * BLOCK)
#define WORDS (BLOCK / 2) /* of a block */
#define BLOCK_BYTES (2 * BLOCK)
#define ROW_BYTES (2 * ROW)

#define FRACTION_OF_Q ((0x100000000 + PRIME_K) / PRIME_Q) /* 1 / q, as a 32-bit fraction */

#ifndef __ASSEMBLER__
#include "families/ntruprime/poly.h"

#define cosets PRIVATE(cosets)
#define evaluation PRIVATE(evaluation)
#define interpolation PRIVATE(interpolation)
#define roots PRIVATE(roots)
#define jump_cosets PRIVATE(jump_cosets)
#define to_front PRIVATE(to_front)
#define evaluate PRIVATE(evaluate)
#define evaluate_small PRIVATE(evaluate_small)
#define evaluate_four PRIVATE(evaluate_four)
#define interpolate PRIVATE(interpolate)
#define combine PRIVATE(combine)
#define split_row PRIVATE(split_row)
#define join_row PRIVATE(join_row)
#define split_matrix PRIVATE(split_matrix)
#define mul_blocks PRIVATE(mul_blocks)
#define mul_block_matrices PRIVATE(mul_block_matrices)

typedef union {
    int16_t c[ROW];
    uint32_t words[ROW / 2];
} row;

/* A plain product, or a pair of polynomials. */
typedef union {
    row rows[16];
    int16_t c[16 * ROW];
    uint32_t words[8 * ROW];
    poly low;
} long_poly;

/* The factors of eight rows in a sum of them, each times 2^16. */
typedef union {
    int16_t c[8];
    uint32_t words[4];
} weights;

/* Cosets j and 15 - j have reciprocal roots. The kernels load these factors as runs of words. */
typedef struct {
    int16_t split[18], join[18]; /* times 2^16, in the order that split.S reads them */
} __attribute__((aligned(4))) coset;

/* The upper and the lower line of a 2 by 2 matrix. Each is a block that pairs its two entries. */
typedef struct {
    uint32_t line[2][WORDS];
} block_matrix;

/* A 2 by 2 matrix of polynomials, by column, block and line. A word holds coefficients n and
 * n + ROW / 2 of one entry. The upper entries have no constant term, and keep that of x^ROW there.
 */
typedef struct {
    uint32_t column[2][6][2][WORDS];
} jump_matrix;

/* What the inversion needs of a coset. Its remainders and its cofactors each have a scale there. */
typedef struct {
    int16_t factors[22]; /* times 2^16, in the order that split_matrix.S reads them */
    int16_t z_to_the_8;
    int16_t remainder_scale, top_row_scale; /* the second is the first times z^15 */
    int16_t cofactor_scale;
} __attribute__((aligned(4))) jump_coset;

extern const coset cosets[16];
extern const uint32_t roots[16][6]; /* r / q, as 32-bit fractions */
extern const weights evaluation[8], interpolation[2][8];
extern const jump_coset jump_cosets[16];

/* Entry i gives the two lowest rows from the first 2 i + 2 cosets, by groups of eight. */
extern const weights to_front[8][2][2];

/* evaluate.S. `evaluate` may work in place. Only `small` has evaluate_four, which gives cosets
 * j, j + 1, 14 - j and 15 - j, and builds its evaluate_small on that. */
void evaluate(row out[16], const poly *a, const weights table[8]);
void evaluate_small(row out[16], const small *a, const weights table[8]);
void evaluate_four(row out[4], const small *a, const weights from_j[2]);
void interpolate(row rows[16], const weights table[2][8]);

/* combine.S */
void combine(row out[2], const row in[8], const weights by[2]);

/* split.S */
void split_row(row *out, const row *in, const int16_t *split);
void join_row(row *out, const row *in, const int16_t *join);

/* split_matrix.S */
void split_matrix(block_matrix out[6], const jump_matrix *in, const int16_t *factors);

/* blocks.S */
void mul_blocks(row *a, const row *b, const uint32_t (*row_roots)[6], size_t rows);
void mul_block_matrices(row *a, const block_matrix *b, const uint32_t (*row_roots)[6], size_t rows);
#endif

#endif
