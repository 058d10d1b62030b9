/* SPDX-License-Identifier: MIT */
/* The header of a key. It is public, even in a secret key. */
#ifndef NTRU_M4_EES_KEYS_H
#define NTRU_M4_EES_KEYS_H

#include <stdbool.h>

#include "params.h"

static inline void write_header(const ees_set *set, uint8_t *key, uint8_t tag) {
    key[0] = tag;
    key[1] = OID_BYTES;
    for (size_t i = 0; i < OID_BYTES; i++)
        key[2 + i] = set->oid[i];
}

static inline bool has_header(const ees_set *set, const uint8_t *key, uint8_t tag) {
    return key[0] == tag && key[1] == OID_BYTES && key[2] == set->oid[0] && key[3] == set->oid[1] &&
           key[4] == set->oid[2];
}

static inline bool is_public_key(const ees_set *set, const uint8_t *key, size_t len) {
    return len == set->public_key_bytes && has_header(set, key, PUBLIC_TAG);
}

static inline bool is_secret_key(const ees_set *set, const uint8_t *key, size_t len) {
    return len == set->secret_key_bytes && has_header(set, key, SECRET_TAG);
}

#endif
