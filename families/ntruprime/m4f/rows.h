/* SPDX-License-Identifier: MIT */
/* The transform mod q behind the product and the inversion. Assembly includes this too.
 *
 * A polynomial is 8 rows of 6 blocks. With y = x^BLOCK and z = y^6, a row is a coefficient of z. As
 * 6 divides q - 1, z - c^6 is the product of the six y - r with r^6 = c^6: a coset of roots.
 * So a polynomial goes to its remainders mod z - c^6, one row for each coset, and each of those to
 * six blocks mod x^BLOCK - r. There products are small Toeplitz matrices.
 *
 * Every step is a dense matrix on SMLAD, so q needs no other roots of unity. Values are signed and
 * only partly reduced: gen_table/ntruprime/cosets.py bounds them, and writes the constants.
 * Rows are word-aligned and secret. The kernels use all registers, s0-s31 among them. */
#ifndef NTRUPRIME_ROWS_H
#define NTRUPRIME_ROWS_H

#include "families/ntruprime/sizes.h"

#define BLOCK (PRIME_PADDED / 48)
#define ROW (6 * BLOCK)
#define BLOCK_BYTES (2 * BLOCK)
#define ROW_BYTES (2 * ROW)

#define FRACTION_OF_Q ((0x100000000 + PRIME_K) / PRIME_Q) /* 1 / q, as a 32-bit fraction */
#define TOEPLITZ_BYTES (2 * BLOCK_BYTES + 4)              /* a block's matrix, on the stack */

#ifndef __ASSEMBLER__
#include "families/ntruprime/poly.h"

#define cosets PRIVATE(cosets)
#define evaluation PRIVATE(evaluation)
#define interpolation PRIVATE(interpolation)
#define to_cosets PRIVATE(to_cosets)
#define from_cosets PRIVATE(from_cosets)
#define to_low_row PRIVATE(to_low_row)
#define evaluate PRIVATE(evaluate)
#define evaluate_small PRIVATE(evaluate_small)
#define interpolate PRIVATE(interpolate)
#define combine PRIVATE(combine)
#define split_row PRIVATE(split_row)
#define join_row PRIVATE(join_row)
#define mul_blocks PRIVATE(mul_blocks)
#define mul_block_matrices PRIVATE(mul_block_matrices)

typedef union {
    int16_t c[ROW];
    uint32_t words[ROW / 2];
} row;

/* The factors of eight rows in a sum of them, each times 2^16. */
typedef union {
    int16_t c[8];
    uint32_t words[4];
} weights;

/* Cosets j and 15 - j have reciprocal roots. */
typedef struct {
    int16_t split[18], join[18]; /* times 2^16, in the order that split.S reads them */
    uint32_t roots[6];           /* r / q, as 32-bit fractions */
} coset;

extern const coset cosets[16];
extern const weights evaluation[8], interpolation[2][8];

/* For the inversion, which needs only the first 8 cosets. */
extern const weights to_cosets[8], from_cosets[8], to_low_row[16];

/* evaluate.S */
void evaluate(row out[16], const poly *a, const weights table[8]);
void evaluate_small(row out[16], const small *a, const weights table[8]);
void interpolate(row rows[16], const weights table[2][8]);
void combine(row *out, const row in[8], const weights *by);

/* split.S */
void split_row(row *out, const row *in, const int16_t *split);
void join_row(row *out, const row *in, const int16_t *join);

/* blocks.S */
void mul_blocks(row *a, const row *b, const uint32_t roots[6]);
void mul_block_matrices(row *vectors, const row matrix[4], const uint32_t roots[6], size_t rows);
#endif

#endif
