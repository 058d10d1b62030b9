/* SPDX-License-Identifier: MIT */
/* The arithmetic that stands behind the scheme, mod x^256 + 1. Packed coefficients are read as
 * signed numbers, and results are exact over the integers while the secrets are within mu / 2.
 * Other secrets give other results, but no other addresses. Bytes may have any alignment.
 * Arguments do not overlap, unless a comment allows it. */
#ifndef SABER_RING_H
#define SABER_RING_H

#include "poly.h"

#define transform_q PRIVATE(transform_q)
#define transform_stored PRIVATE(transform_stored)
#define transform_p PRIVATE(transform_p)
#define transform_small PRIVATE(transform_small)
#define multiply PRIVATE(multiply)
#define multiply_add PRIVATE(multiply_add)
#define keep_half PRIVATE(keep_half)
#define multiply_add_kept PRIVATE(multiply_add_kept)
#define untransform PRIVATE(untransform)
#define matrix_vector PRIVATE(matrix_vector)
#define inner_product PRIVATE(inner_product)

/* Every implementation supplies the first group, with a transform of its own choosing. */

/* Transforms a in place, from 13-bit coefficients whose quarters lie at SABER_QUARTER_AT. */
void transform_q(poly *a);

/* Transforms 13-bit coefficients that lie elsewhere. Only matrix_vector needs it. */
void transform_stored(poly *a, const uint8_t packed[SABER_Q_BYTES]);

/* Transforms 10-bit coefficients. */
void transform_p(poly *a, const uint8_t packed[SABER_P_BYTES]);

void transform_small(poly *r, const small *s);

/* sum = a s, where sum may be a; and sum += a s. s is a secret's transform. A sum may have as many
 * terms as the rank. */
void multiply(poly *sum, const poly *a, const poly *s);
void multiply_add(poly *sum, const poly *a, const poly *s);

/* multiply_add for a secret in less room. It spoils a: the missing half of the secret's transform
 * is made in the half of a that has been used. With IMPL_ROWS, neither is needed. */
void keep_half(half_kept *r, const small *s);
void multiply_add_kept(poly *sum, poly *a, const half_kept *s);

/* Replaces a sum of products by its coefficients. */
void untransform(poly *sum);

/* Whole products, for timing and tests. They go the way of encryption, but find their operands in
 * memory, and neither round nor pack their results. They leave secrets on the stack. */

/* r = A s. The matrix is rank^2 times SABER_Q_BYTES, row by row. */
void matrix_vector(poly r[SABER_RANK], const uint8_t *matrix, const small s[SABER_RANK]);

/* r = the sum of b[i] s[i]. */
void inner_product(poly *r, const uint8_t b[SABER_VECTOR_BYTES], const small s[SABER_RANK]);

#endif
