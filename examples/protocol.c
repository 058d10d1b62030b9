/* SPDX-License-Identifier: MIT */
#include "protocol.h"

#include <string.h>

/* This hash is internal to the library. A product would use its own hash or KDF here. */
#include "common/hash/sha3_256.h"

static void derive(uint8_t *out, uint8_t label, const uint8_t *secret) {
    uint8_t input[1 + NTRUHPS2048677_BYTES] = {label};
    memcpy(input + 1, secret, NTRUHPS2048677_BYTES);
    ntru_m4_sha3_256(&ntru_m4_keccak_portable, out, input, sizeof input);
    forget(input, sizeof input);
}

void derive_session(struct session *session, const uint8_t secret[NTRUHPS2048677_BYTES]) {
    derive(session->key, 'K', secret);
    derive(session->host_proof, 'H', secret);
    derive(session->device_proof, 'D', secret);
}

bool proofs_match(const uint8_t a[DERIVED_BYTES], const uint8_t b[DERIVED_BYTES]) {
    int difference = 0;
    for (size_t i = 0; i < DERIVED_BYTES; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

void forget(void *secret, size_t len) {
    volatile uint8_t *bytes = secret;
    for (size_t i = 0; i < len; i++)
        bytes[i] = 0;
}
