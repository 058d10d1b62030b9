/* SPDX-License-Identifier: MIT */
/* What the device and the host say to each other. Nobody is authenticated: see README.md.
 *
 *   host    START
 *   device  YES, a new public key     or NO, if its generator failed
 *   host    a ciphertext, its proof
 *   device  YES, its own proof        or NO, if the host's proof is wrong
 */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "ntru_m4.h"

enum { START = 'S', YES = 'Y', NO = 'N' };
enum { DERIVED_BYTES = 32 };

/* Each is a hash of the shared secret under its own label, so none reveals another. */
struct session {
    uint8_t key[DERIVED_BYTES]; /* for the application; never sent */
    uint8_t host_proof[DERIVED_BYTES];
    uint8_t device_proof[DERIVED_BYTES];
};

void derive_session(struct session *session, const uint8_t secret[NTRUHPS2048677_BYTES]);

/* Compares two proofs, in a time that does not show where they differ. */
bool proofs_match(const uint8_t a[DERIVED_BYTES], const uint8_t b[DERIVED_BYTES]);

/* Unlike memset, this is not optimised away. */
void forget(void *secret, size_t len);

#endif
