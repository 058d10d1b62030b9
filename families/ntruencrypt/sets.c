/* SPDX-License-Identifier: MIT */
/* The parameter sets of EESS #1 v3.1, and how a name or a key chooses one. */
#include "common/base/same_string.h"
#include "keys.h"

/* index_draws and mask_draws are the least multiples of 8 that fall short less than once in
 * 2^128. They change no output. */
const ees_set ees443ep1_set = {
    .name = "ees443ep1",
    .public_key_bytes = EES443EP1_PUBLICKEYBYTES,
    .secret_key_bytes = EES443EP1_SECRETKEYBYTES,
    .ciphertext_bytes = EES443EP1_CIPHERTEXTBYTES,
    .max_message_bytes = EES443EP1_MAXMESSAGEBYTES,
    .n = 443,
    .oid = {0x00, 0x03, 0x11},
    .weights = {9, 8, 5},
    .g_weight = 148,
    .least_weight = 115,
    .draw_bits = 9,
    .index_bits = 9,
    .strength_bytes = 16,
    .index_draws = 128,
    .mask_draws = 152,
};

const ees_set ees587ep1_set = {
    .name = "ees587ep1",
    .public_key_bytes = EES587EP1_PUBLICKEYBYTES,
    .secret_key_bytes = EES587EP1_SECRETKEYBYTES,
    .ciphertext_bytes = EES587EP1_CIPHERTEXTBYTES,
    .max_message_bytes = EES587EP1_MAXMESSAGEBYTES,
    .n = 587,
    .oid = {0x00, 0x05, 0x11},
    .weights = {10, 10, 8},
    .g_weight = 196,
    .least_weight = 157,
    .draw_bits = 11,
    .index_bits = 10,
    .strength_bytes = 24,
    .index_draws = 152,
    .mask_draws = 192,
};

const ees_set ees743ep1_set = {
    .name = "ees743ep1",
    .public_key_bytes = EES743EP1_PUBLICKEYBYTES,
    .secret_key_bytes = EES743EP1_SECRETKEYBYTES,
    .ciphertext_bytes = EES743EP1_CIPHERTEXTBYTES,
    .max_message_bytes = EES743EP1_MAXMESSAGEBYTES,
    .n = 743,
    .oid = {0x00, 0x06, 0x10},
    .weights = {11, 11, 15},
    .g_weight = 247,
    .least_weight = 204,
    .draw_bits = 13,
    .index_bits = 10,
    .strength_bytes = 32,
    .index_draws = 120,
    .mask_draws = 224,
};

const ees_set *const ntru_m4_ees_sets[] = {&ees443ep1_set, &ees587ep1_set, &ees743ep1_set, NULL};

const ees_set *ntru_m4_ees_find_set(const char *name) {
    const ees_set *const *entry = ntru_m4_ees_sets;
    while (*entry && !same_string((*entry)->name, name))
        entry++;
    return *entry;
}

const ees_set *ntru_m4_ees_set_of_key(const uint8_t *key, size_t len) {
    const ees_set *const *entry = ntru_m4_ees_sets;
    while (*entry && !is_public_key(*entry, key, len) && !is_secret_key(*entry, key, len))
        entry++;
    return *entry;
}
