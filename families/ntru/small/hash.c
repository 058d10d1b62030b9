/* SPDX-License-Identifier: MIT */
/* As in sha3_256_either, the two messages end in the same block, and a mask chooses between them.
 * Here they are laid out whole, which takes little code, and less stack than a product did. */
#include "hash.h"

#include "common/hash/absorb.h"

/* The back end's functions, by name. If they came by pointers, the wipe would have to allow for
 * them below every call of a pointer, such as that of the random generator. */
#define KECCAK(member) JOIN(IMPL_KECCAK, member)
#define DECLARE_KECCAK(member) __typeof__(*IMPL_KECCAK.member) KECCAK(member)
DECLARE_KECCAK(xor_lanes);
DECLARE_KECCAK(permute);
DECLARE_KECCAK(read_lanes);

enum {
    RATE = 136,
    LONG_BYTES = NTRU_REJECTION_KEY_BYTES + KEM_CIPHERTEXT_BYTES,
    BLOCKS = LONG_BYTES / RATE + 1,
    SHORT_START = (BLOCKS - NTRU_MESSAGE_BYTES / RATE - 1) * RATE /* the byte at which rm begins */
};

/* out ^= (in || suffix) & mask, in one copy for all its callers. */
static OWN_FRAME void lay(uint32_t *out, const uint8_t *in, size_t len, uint32_t suffix,
                          uint32_t mask) {
    xor_padded(out, in, len, suffix, mask);
}

OWN_FRAME void hash_secret(uint8_t *ss, const uint8_t *rm, uint32_t reject, const uint8_t *ct,
                           const uint8_t *key) {
    ntru_m4_keccak_state state;
    uint32_t text[BLOCKS * RATE / 4];
    size_t at = SHORT_START;

    clear(state.words, 2 * NTRU_M4_KECCAK_LANES);
    clear(text, BLOCKS * RATE / 4);
    lay(text + SHORT_START / 4, rm, NTRU_MESSAGE_BYTES, SHA3_SUFFIX, ~reject);
    if (ct) {
        lay(text, key, NTRU_REJECTION_KEY_BYTES, 0, reject);
        lay(text + NTRU_REJECTION_KEY_BYTES / 4, ct, KEM_CIPHERTEXT_BYTES, SHA3_SUFFIX, reject);
        at = 0;
    }
    ((uint8_t *)text)[sizeof text - 1] ^= 0x80;

    for (; at < sizeof text; at += RATE) {
        for (size_t i = 0; at == SHORT_START && i < 2 * NTRU_M4_KECCAK_LANES; i++) {
            state.words[i] &= reject; /* rm starts from the zero state */
        }
        KECCAK(xor_lanes)(&state, 0, (const uint8_t *)text + at, RATE / LANE);
        KECCAK(permute)(&state);
    }
    KECCAK(read_lanes)(&state, ss, KEM_SHARED_BYTES / LANE);
}
