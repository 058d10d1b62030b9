/* SPDX-License-Identifier: MIT */
/* The shared secret, in the least flash. */
#ifndef NTRU_SMALL_HASH_H
#define NTRU_SMALL_HASH_H

#include "families/ntru/poly.h"

#define hash_secret PRIVATE(hash_secret)

/* Writes SHA3-256 of rm if the secret mask `reject` is 0, and of key || ct if it is all ones. If
 * there is nothing to reject, ct may be null, and key is then unread. */
void hash_secret(uint8_t *ss, const uint8_t *rm, uint32_t reject, const uint8_t *ct,
                 const uint8_t *key);

#endif
