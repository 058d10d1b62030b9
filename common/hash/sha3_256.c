/* SPDX-License-Identifier: MIT */
/* SHA3-256 of one message, and of a masked choice between two. */
#include "sha3_256.h"

#include "absorb.h"
#include "common/base/secret.h"
#include "common/base/unaligned.h"

#define RATE 136
#define KEY 32
#define DIGEST 32

/* out = mask ? a : b, over `len` bytes that are whole lanes. */
static void select_lanes(uint32_t *out, const uint8_t *a, const uint8_t *b, size_t len,
                         uint32_t mask) {
    for (const uint8_t *end = a + len; a != end; a += LANE, b += LANE, out += 2) {
        uint32_t a0 = load_word(a), a1 = load_word(a + 4);
        uint32_t b0 = load_word(b), b1 = load_word(b + 4);
        out[0] = choose(mask, a0, b0);
        out[1] = choose(mask, a1, b1);
    }
}

/* Ends the padding, and squeezes. */
static void finish(const ntru_m4_keccak *keccak, ntru_m4_keccak_state *state, uint8_t *out) {
    end_padding(keccak, state, RATE);
    keccak->permute(state);
    keccak->read_lanes(state, out, DIGEST / LANE);
}

OWN_FRAME void ntru_m4_sha3_256(const ntru_m4_keccak *keccak, uint8_t out[32], const uint8_t *in,
                                size_t len) {
    ntru_m4_keccak_state state;
    absorb(keccak, &state, in, len, RATE, SHA3_SUFFIX);
    finish(keccak, &state, out);
}

/* The two messages are lined up so that their last blocks coincide. */
OWN_FRAME void ntru_m4_sha3_256_either(const ntru_m4_keccak *keccak, uint8_t out[32],
                                       const ntru_m4_sha3_choice *choice, uint32_t reject) {
    const uint8_t *accepted = choice->accepted, *tail = choice->tail;
    size_t accepted_len = choice->accepted_len, tail_len = choice->tail_len;
    size_t key_len = KEY; /* zero once the first block is in */
    uint32_t block[RATE / 4];
    ntru_m4_keccak_state state;
    clear(state.words, 2 * NTRU_M4_KECCAK_LANES);
    reject = opaque(reject);

    /* While key || tail has more blocks to go than `accepted`, it is absorbed alone. */
    size_t accepted_padded = RATE;
    while (accepted_padded <= accepted_len)
        accepted_padded += RATE;
    for (; key_len + tail_len >= accepted_padded; key_len = 0) {
        if (key_len > 0)
            keccak->xor_lanes(&state, 0, choice->key, KEY / LANE);
        keccak->xor_lanes(&state, key_len / LANE, tail, (RATE - key_len) / LANE);
        keccak->permute(&state);
        tail += RATE - key_len;
        tail_len -= RATE - key_len;
    }

    /* If `accepted` is the one to hash, the mask clears the state, so that it starts afresh. */
    for (uint32_t *lane = state.words; lane != state.words + 2 * NTRU_M4_KECCAK_LANES; lane += 2) {
        lane[0] &= reject;
        lane[1] &= reject;
    }
    for (; accepted_len >= RATE; accepted_len -= RATE, accepted += RATE, key_len = 0) {
        select_lanes(block, choice->key, accepted, key_len, reject);
        select_lanes(block + key_len / 4, tail, accepted + key_len, RATE - key_len, reject);
        keccak->xor_lanes(&state, 0, (const uint8_t *)block, RATE / LANE);
        keccak->permute(&state);
        tail += RATE - key_len;
        tail_len -= RATE - key_len;
    }

    /* The last blocks differ in length, so each is padded under its own mask. */
    const size_t longer = key_len + tail_len > accepted_len ? key_len + tail_len : accepted_len;
    const size_t lanes = longer / LANE + 1;
    clear(block, 2 * lanes);
    select_lanes(block, choice->key, (const uint8_t *)block, key_len, reject);
    xor_padded(block + key_len / 4, tail, tail_len, SHA3_SUFFIX, reject);
    xor_padded(block, accepted, accepted_len, SHA3_SUFFIX, opaque(~reject));
    keccak->xor_lanes(&state, 0, (const uint8_t *)block, lanes);
    finish(keccak, &state, out);
}
