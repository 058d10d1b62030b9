/* SPDX-License-Identifier: MIT */
/* What all sets share, and the sizes that follow from a set. */
#ifndef NTRU_M4_EES_PARAMS_H
#define NTRU_M4_EES_PARAMS_H

#include "ntru_m4.h"

#define SCHEME ntruencrypt /* All the sets run on one copy of the code. */

typedef ntru_m4_ees_set ees_set;

/* A polynomial is an array of n + PAD coefficients, of which only the low Q_BITS count. Kernels
 * work on whole blocks, so they may read and write the padding. */
enum { Q_BITS = 11, Q = 1 << Q_BITS, BLOCK = 8, PAD = BLOCK - 1 };

/* A key is its tag, the length of an OID, the OID, and the packed h. A secret key then has the
 * packed indices of F. */
enum { PUBLIC_TAG = 1, SECRET_TAG = 2, OID_BYTES = 3, HEADER_BYTES = 2 + OID_BYTES };

/* A padded message is the salt, the length in one byte, the message, and zeros. */
enum { SALT_BYTES = 32, LENGTH_AT = SALT_BYTES, MESSAGE_AT = LENGTH_AT + 1 };

/* Sixteen trits carry three bytes. */
static inline size_t trit_groups(const ees_set *set) {
    return (set->n + 15U) / 16;
}

static inline size_t padded_bytes(const ees_set *set) {
    return 3 * trit_groups(set);
}

/* The length of a packed polynomial mod 4. */
static inline size_t low_bits_bytes(const ees_set *set) {
    return (set->n + 3U) / 4;
}

/* How many indices a polynomial in product form has. */
static inline size_t index_count(const ees_set *set) {
    return 2 * (size_t)(set->weights[0] + set->weights[1] + set->weights[2]);
}

#endif
