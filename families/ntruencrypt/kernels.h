/* SPDX-License-Identifier: MIT */
/* The loops in which the time goes. ref/ has them in C, and avr/ in assembly.
 *
 * No count is 0, and no branch depends on the data. Nor does an address, but in the AVR's convolve
 * and sift. Outputs overlap no input, except where that is said. A trit is a byte of 0, 1 or 2, for
 * 0, 1 and -1. */
#ifndef NTRU_M4_EES_KERNELS_H
#define NTRU_M4_EES_KERNELS_H

#include <stdbool.h>

#include "params.h"

/* result = dense * sparse, or result += that, in Z[x]/(x^n - 1) mod 2^16. The sparse operand is 1
 * at the first `weight` indices and -1 at the next `weight`. They are below n. weight < 64,
 * and 8 <= n < 2^13. Writes the padding of `dense`. */
void ntru_m4_ees_convolve(uint16_t *result, uint16_t *dense, const uint16_t *indices,
                          uint8_t weight, uint16_t n, bool adds);

/* Three polynomials in turn take draws, each until it has enough distinct places. */
typedef struct {
    uint16_t count;
    uint16_t *list; /* of `count` places, then any values up to ends[2], then room for one more */
    uint8_t *marks; /* n bytes, zero at first, in which a kernel may note the places taken */
    uint16_t n;
    uint16_t top;     /* n times a power of two, below 2^14; all draws are below twice this */
    uint16_t limit;   /* draws from here on are discarded, and the others taken mod n */
    uint16_t ends[3]; /* the count at which each polynomial is whole */
} sieve;

/* Appends the good draws to the list. Whatever else it writes there is below n too. */
void ntru_m4_ees_sift(sieve *s, const uint16_t *draws, uint8_t len);

/* These convert between blocks of 8 coefficients and of 11 bytes, highest bit first. Packing
 * ignores the bits above the eleventh, and unpacking may leave anything there. */
void ntru_m4_ees_pack_11(uint8_t *bytes, const uint16_t *poly, uint8_t blocks);
void ntru_m4_ees_unpack_11(uint16_t *poly, const uint8_t *bytes, uint8_t blocks);

/* Each of `count` bytes gets four coefficients mod 4, the first in its highest bits. */
void ntru_m4_ees_pack_2(uint8_t *bytes, const uint16_t *poly, uint8_t count);

/* trits = e + 3 * product, lifted to -1024..1023 and taken mod 3; then e -= trits. `trits` may
 * begin where `product` does. */
void ntru_m4_ees_lift(uint8_t *trits, uint16_t *e, const uint16_t *product, uint16_t n);

/* poly += trits. */
void ntru_m4_ees_add_trits(uint16_t *poly, const uint8_t *trits, uint16_t n);

/* trits = trits + mask, or trits - mask, mod 3. */
void ntru_m4_ees_mask_trits(uint8_t *trits, const uint8_t *mask, uint16_t n, bool subtracts);

/* counts = how many of the trits are 1, and how many are 2. */
void ntru_m4_ees_count_trits(uint16_t counts[2], const uint8_t *trits, uint16_t n);

/* Each of `count` bytes below 243 gives its five digits in base 3, the lowest first. */
void ntru_m4_ees_base_3(uint8_t *trits, const uint8_t *bytes, uint8_t count);

/* These convert between groups of 16 trits and of 3 bytes. Three bits, highest first, are a pair of
 * trits in base
 * 3. The second function returns non-zero if a pair is (2, 2), which it reads as 7. */
void ntru_m4_ees_to_trits(uint8_t *trits, const uint8_t *bytes, uint8_t groups);
uint8_t ntru_m4_ees_from_trits(uint8_t *bytes, const uint8_t *trits, uint8_t groups);

#endif
