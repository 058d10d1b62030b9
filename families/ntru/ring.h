/* SPDX-License-Identifier: MIT */
/* The arithmetic that stands behind the scheme. Every implementation supplies these.
 *
 * Phi is 1 + x + ... + x^(n-1). Products are mod x^n - 1, and exact for all operands. All operands
 * are secret. Arguments do not overlap, unless a comment allows it. */
#ifndef NTRU_RING_H
#define NTRU_RING_H

#include "poly.h"

#define mul_q PRIVATE(mul_q)
#define mul_packed PRIVATE(mul_packed)
#define mul_ternary PRIVATE(mul_ternary)
#define mul_q_symmetric PRIVATE(mul_q_symmetric)
#define mul_short PRIVATE(mul_short)
#define mul_small PRIVATE(mul_small)
#define mul_mod2 PRIVATE(mul_mod2)
#define mul_mod3 PRIVATE(mul_mod3)
#define mul_mod8 PRIVATE(mul_mod8)
#define mul_mod8_bits PRIVATE(mul_mod8_bits)
#define mirror PRIVATE(mirror)
#define conjugate PRIVATE(conjugate)
#define four_coefficients PRIVATE(four_coefficients)
#define add_lift PRIVATE(add_lift)
#define centred_mod3 PRIVATE(centred_mod3)
#define reduce_to_ternary PRIVATE(reduce_to_ternary)
#define read_ternary PRIVATE(read_ternary)
#define weight_error PRIVATE(weight_error)

/* b = a b mod q. */
void mul_q(poly *b, const poly *a);

/* b = a b mod q, for an `a` that stays as packq wrote it, and whose coefficient n - 1 is `last`.
 * Only an implementation with IMPL_KEEPS_PACKED has this, and it has no mul_small. */
void mul_packed(poly *b, const uint8_t a[NTRU_PACKQ_BYTES], uint32_t last);

/* r = a t mod q, for n digits t. Both 2 and 255 stand for -1 here. t may be r->half[1]. */
void mul_ternary(poly *r, const poly *a, const digits *t);

/* b = a b mod q, up to a multiple of Phi, for symmetric a and b: a(x) = a(1/x). Only an
 * implementation with IMPL_USES_SYMMETRY has it, and makes keys by half products. */
void mul_q_symmetric(poly *b, const poly *a);

/* mul_q_symmetric for b below q / 64, if SHORT_ENOUGH holds for the bits of a's and b's
 * coefficients. Only an implementation with IMPL_USES_KRONECKER has it. */
void mul_short(poly *b, const poly *a);
#define SHORT_ENOUGH(a_bits, b_bits)                                                               \
    (NTRU_N * ((1U << (a_bits)) - 1) * ((1U << (b_bits)) - 1) < (1U << 25) - (1U << 17))

/* Which coefficients of a product the caller needs. The others may keep their old values. Only a
 * symmetric product may be asked for by its first half. */
typedef enum { WHOLE, FIRST_HALF /* 0 to (n - 1) / 2 */ } extent;

/* r = s t mod q, for ternary s and t, but s may have a coefficient n - 1. Either may be
 * r->half[1]. */
void mul_small(poly *r, const digits *s, const digits *t, extent needed);

/* r = a b, with all digits below the modulus. r may be a or b. An implementation with
 * IMPL_HAS_OWN_INVERSE_MOD2 needs no product mod 2. */
void mul_mod2(digits *r, const digits *a, const digits *b, extent needed);
void mul_mod3(digits *r, const digits *a, const digits *b, extent needed);
void mul_mod8(digits *r, const digits *a, const digits *b, extent needed);

/* mul_mod8 for digits of `bits` below 2, which may be quicker. */
void mul_mod8_bits(digits *r, const digits *a, const digits *bits, extent needed);

/* Completes a symmetric polynomial from its first half. */
void mirror(digits *a);

/* r(x^k) = a(x), for symmetric a and a public k, given as STRIDE(k). r's padding must be zero. */
void conjugate(digits *r, const digits *a, uint32_t stride);

/* Four coefficients of a product over the integers: r[k] is the sum of a[i] times byte
 * NTRU_PADDED_N + k - i of b. Digits are below 3. */
void four_coefficients(uint16_t r[4], const digits *a, const uint32_t *b);

/* k / n as a 32-bit fraction, rounded up. Give it a constant k, so that the compiler divides. */
#define STRIDE(k) ((uint32_t)(((uint64_t)(k) << 32) / NTRU_N + 1))

/* a += sign Lift(m), for ternary m and a public sign of 1 or -1. Lift(m) is m for HPS. For HRSS it
 * is (x - 1) t, with t the ternary form of m / (x - 1) mod (3, Phi). */
void add_lift(poly *a, const digits *m, int32_t sign);

/* r = a mod 3, up to a multiple of Phi, with a's coefficients taken in [-q/2, q/2).
 * r may be a->half[0]. */
void centred_mod3(digits *r, const poly *a);

/* Reduces digits below 3 mod Phi, which makes them a ternary polynomial. */
void reduce_to_ternary(digits *a);

/* If a mod Phi is ternary, writes it to t and returns 0. If not, returns non-zero, and t is some
 * ternary polynomial. With IMPL_KEEPS_PACKED, t may be a->half[0]. */
uint32_t read_ternary(digits *t, const poly *a);

/* Returns 0 if t has w/2 digits 1 and w/2 digits 2, and otherwise non-zero. */
uint32_t weight_error(const digits *t);

#endif
