/* SPDX-License-Identifier: MIT */
/* The encryption and decryption operations of SVES, the padding scheme of "Efficient Embedded
 * Security Standard (EESS) #1", version 3.1 (2015). The standard's other parts are:
 *
 *     key generation                     keypair.c
 *     the blinding polynomial            blind, below
 *     IGF-2, the index generator         indices.c
 *     MGF-TP-1, the mask generator       mask_generator.c
 *     the parameter sets                 sets.c */
#include "bit_string.h"
#include "common/base/random_hook.h"
#include "common/base/wipe.h"
#include "indices.h"
#include "kernels.h"
#include "keys.h"
#include "libc.h"
#include "mask_generator.h"
#include "pack.h"
#include "ring.h"
#include "table.h"
#include "verdict.h"
#include "workspace.h"

/* result = r * h, where the padded message determines the blinding polynomial r. Its length is
 * secret. If zeros do not follow it, r is arbitrary. */
OWN_FRAME static void blind(const workspace *w, uint8_t len, const uint8_t *packed_h) {
    const ees_set *const set = w->set;
    const uint8_t rest = (uint8_t)(OID_BYTES + SALT_BYTES + set->strength_bytes);
    uint8_t *const seed = memset(seed_area(w), 0, SEED_AREA);
    memcpy(seed, set->oid, OID_BYTES);
    memcpy(seed + OID_BYTES, w->padded + MESSAGE_AT, set->max_message_bytes);
    const size_t lengths = set->max_message_bytes + 1U;
    uint8_t *earliest = seed + OID_BYTES; /* where the next byte goes if the message is empty */
    for (size_t i = 0; i < SALT_BYTES; i++)
        store_byte(earliest++, lengths, len, w->padded[i]);
    for (uint8_t i = 0; i < set->strength_bytes; i++)
        store_byte(earliest++, lengths, len, packed_h[i]);

    stream source;
    ntru_m4_ees_stream_open(&source, seed, (uint8_t)(rest + len),
                            (uint8_t)(rest + set->max_message_bytes));
    ntru_m4_ees_draw_product(set, w->indices, byte_table(w), &source);
    ntru_m4_ees_multiply(set, w->result, w->operand, packed_h, w->indices);
}

/* Returns a mask that is set if some value occurs fewer than d_m times. */
OWN_FRAME static mask_word is_unbalanced(const ees_set *set, const uint8_t *trits) {
    uint16_t counts[2];
    ntru_m4_ees_count_trits(counts, trits, set->n);
    const uint16_t zeros = (uint16_t)(set->n - counts[0] - counts[1]);
    return mask_if_below(counts[0], set->least_weight) |
           mask_if_below(counts[1], set->least_weight) | mask_if_below(zeros, set->least_weight);
}

/* result = the ciphertext of the padded message. Returns whether the standard allows it. */
static bool try_salt(const workspace *w, const uint8_t *packed_h) {
    const ees_set *const set = w->set;
    blind(w, w->padded[LENGTH_AT], packed_h);
    ntru_m4_ees_pack_low_bits(set, w->low_bits, w->result);

    /* The mask goes to the end of the scratch, so that the message's trits fit before it. */
    uint8_t *const trits = seed_area(w), *const mask = trits + BLOCK * 2 * trit_groups(set);
    ntru_m4_ees_draw_mask(set, mask, seed_area(w), w->low_bits);
    ntru_m4_ees_to_trits(trits, w->padded, (uint8_t)trit_groups(set));
    ntru_m4_ees_mask_trits(trits, mask, set->n, false);
    ntru_m4_ees_add_trits(w->result, trits, set->n);
    return !reveal(is_unbalanced(set, trits));
}

/* Returns whether all coefficients of h are the same, as in zeroed or erased memory. Those of a
 * blinding polynomial r sum to 0, so r * h would be 0, and anybody could read the message. h is
 * public, and the first block of an honest one settles it. */
OWN_FRAME static bool is_blank(const ees_set *set, const uint8_t *packed_h) {
    const uint16_t first = (uint16_t)((unsigned)packed_h[0] << 8 | packed_h[1]) >> (16 - Q_BITS);
    uint16_t block[BLOCK], differences = 0;
    for (size_t left = set->n; left > 0 && !differences;) {
        uint8_t count = (uint8_t)(left < BLOCK ? left : BLOCK);
        ntru_m4_ees_unpack(block, packed_h, count, Q_BITS);
        packed_h += (uint8_t)(count * Q_BITS) / 8;
        left -= count;
        while (count > 0)
            differences |= block[--count] ^ first;
    }
    return !differences;
}

/* SVES's encryption operation. It draws salts until the masked message is balanced. */
OWN_FRAME static int encrypt(const ees_set *set, uint8_t *ct, const uint8_t *message, uint8_t len,
                             const uint8_t *pk) {
    uint16_t words[workspace_words(set)];
    workspace w;
    lay_out(&w, set, words);
    memset(w.padded, 0, padded_bytes(set));
    w.padded[LENGTH_AT] = len;
    if (len > 0)
        memcpy(w.padded + MESSAGE_AT, message, len);
    do {
        if (call_random_hook(w.padded, SALT_BYTES) != 0)
            return NTRU_M4_EES_NO_RANDOMNESS;
    } while (!try_salt(&w, pk + HEADER_BYTES));
    ntru_m4_ees_pack_poly(set, ct, w.result);
    finish(&w);
    return 0;
}

int ntru_m4_ees_encrypt(const ees_set *set, uint8_t *ct, const uint8_t *message, size_t message_len,
                        const uint8_t *pk, size_t pk_len) {
    if (!set)
        return NTRU_M4_EES_NO_SET;
    int error = NTRU_M4_EES_TOO_LONG;
    if (!is_public_key(set, pk, pk_len) || is_blank(set, pk + HEADER_BYTES))
        error = NTRU_M4_EES_BAD_KEY;
    else if (message_len <= set->max_message_bytes)
        error = encrypt(set, ct, message, (uint8_t)message_len, pk);
    if (error)
        memset(ct, 0, set->ciphertext_bytes);
    WIPE_AFTER_ARRAYS(encrypt, ENC, 2 * workspace_words(set));
    return error;
}

/* Each step of decryption gives a value that is 0 only if it found no fault. */

/* Recovers the padded message, and the low bits of what would be r * h. */
static mask_word unmask(const workspace *w, const uint8_t *ct) {
    const ees_set *const set = w->set;
    uint8_t *const trits = (uint8_t *)w->result; /* they overwrite the product as it is read */
    ntru_m4_ees_multiply(set, w->result, w->operand, ct, w->indices);
    ntru_m4_ees_lift(trits, w->operand, w->result, set->n);
    const mask_word fault = is_unbalanced(set, trits);
    ntru_m4_ees_pack_low_bits(set, w->low_bits, w->operand);
    ntru_m4_ees_draw_mask(set, byte_table(w), seed_area(w), w->low_bits);
    ntru_m4_ees_mask_trits(trits, byte_table(w), set->n, true);

    /* A last trit other than 0 thus lands among the bits that must be zero. */
    memset(trits + set->n, 0, 2 * BLOCK);
    return fault | ntru_m4_ees_from_trits(w->padded, trits, (uint8_t)trit_groups(set));
}

/* Checks the message's length and the zeros after it. Too great a length is cut to the longest. */
static mask_word check_padding(const workspace *w) {
    const uint8_t claimed = w->padded[LENGTH_AT], longest = (uint8_t)w->set->max_message_bytes;
    mask_word fault = mask_if_below(longest, claimed);
    const uint8_t len = (uint8_t)choose(fault, longest, claimed);
    const uint8_t room = (uint8_t)(padded_bytes(w->set) - MESSAGE_AT);
    for (uint8_t i = 0; i < room; i++)
        fault |= w->padded[MESSAGE_AT + i] & ~mask_if_below(opaque_word(i), len);
    w->padded[LENGTH_AT] = len;
    return fault;
}

/* Checks that r * h is the ciphertext less its trits. The trits are gone, but it is enough that the
 * two agree mod 4 and that r * h lies within -2..1 of the ciphertext. */
static mask_word check_blinding(const workspace *w, const uint8_t *ct) {
    const ees_set *const set = w->set;
    mask_word fault = 0, excess = 0;
    uint8_t *const low_bits = seed_area(w);
    ntru_m4_ees_pack_low_bits(set, low_bits, w->result);
    for (size_t i = 0; i < low_bits_bytes(set); i++)
        fault = opaque_word(fault | (low_bits[i] ^ w->low_bits[i]));

    ntru_m4_ees_unpack_poly(set, w->operand, ct);
    const uint16_t *e = w->operand, *product = w->result;
    for (size_t left = set->n; left > 0; left--)
        excess = opaque_word(excess | (uint16_t)(*e++ - *product++ + 1));
    return fault | (excess & (Q - 4));
}

/* SVES's decryption operation. Every check runs, whatever the earlier ones found. */
OWN_FRAME static int decrypt(const ees_set *set, uint8_t *message, size_t *message_len,
                             const uint8_t *ct, const uint8_t *sk) {
    uint16_t words[workspace_words(set)];
    workspace w;
    lay_out(&w, set, words);
    ntru_m4_ees_unpack(w.result, sk + set->public_key_bytes, index_count(set), set->index_bits);
    const mask_word bad_key = ntru_m4_ees_load_product(set, w.indices, byte_table(&w), w.result);

    mask_word fault = ct[set->ciphertext_bytes - 1] & spare_bits(set, Q_BITS);
    fault |= unmask(&w, ct);
    fault |= check_padding(&w);
    blind(&w, w.padded[LENGTH_AT], sk + HEADER_BYTES);
    fault |= check_blinding(&w, ct);

    const mask_word bad = opaque_word(mask_if_nonzero(fault) | bad_key);
    for (size_t i = 0; i < set->max_message_bytes; i++)
        message[i] = (uint8_t)(w.padded[MESSAGE_AT + i] & ~bad);
    *message_len = (uint8_t)(w.padded[LENGTH_AT] & ~bad);
    finish(&w);
    const mask_word error =
        choose(bad_key, (mask_word)NTRU_M4_EES_BAD_KEY, (mask_word)NTRU_M4_EES_BAD_CIPHERTEXT);
    return (signed_mask_word)(error & bad);
}

int ntru_m4_ees_decrypt(const ees_set *set, uint8_t *message, size_t *message_len,
                        const uint8_t *ct, size_t ct_len, const uint8_t *sk, size_t sk_len) {
    *message_len = 0;
    if (!set)
        return NTRU_M4_EES_NO_SET;
    memset(message, 0, set->max_message_bytes);
    if (!is_secret_key(set, sk, sk_len))
        return NTRU_M4_EES_BAD_KEY;
    if (ct_len != set->ciphertext_bytes)
        return NTRU_M4_EES_BAD_CIPHERTEXT;
    const int error = decrypt(set, message, message_len, ct, sk);
    WIPE_AFTER_ARRAYS(decrypt, DEC, 2 * workspace_words(set));
    return error;
}
