/* SPDX-License-Identifier: MIT */
/* The key generation of EESS #1 v3.1: f = 1 + 3F with F in product form, and h = 3g / f.
 *
 * No product of two dense polynomials mod q is needed. h is found one bit plane at a time, from the
 * inverse of f mod 2. Meanwhile the two keys' buffers hold packed polynomials. */
#include "binary.h"
#include "bit_string.h"
#include "common/base/random_hook.h"
#include "common/base/wipe.h"
#include "indices.h"
#include "keys.h"
#include "libc.h"
#include "pack.h"
#include "ring.h"
#include "table.h"
#include "verdict.h"
#include "workspace.h"

enum { BINARY_POLYNOMIALS = 4 };

/* Returns non-zero if the generator fails. */
static int open_seed(const workspace *w, stream *source) {
    const uint8_t len = (uint8_t)(2 * w->set->strength_bytes);
    if (call_random_hook(memset(seed_area(w), 0, SEED_AREA), len) != 0)
        return -1;
    ntru_m4_ees_stream_open(source, seed_area(w), len, len);
    return 0;
}

/* result = F * result, by way of `packed`. */
static void multiply_by_secret(const workspace *w, uint8_t *packed) {
    ntru_m4_ees_pack_poly(w->set, packed, w->result);
    ntru_m4_ees_multiply(w->set, w->result, w->operand, packed, w->indices);
}

/* Draws F. Returns whether f has an inverse mod 2. */
static bool try_f(const workspace *w, stream *source, bit_word *inverse, bit_word *scratch,
                  uint8_t *packed) {
    const size_t n = w->set->n;
    ntru_m4_ees_draw_product(w->set, w->indices, byte_table(w), source);
    memset(w->result, 0, n * sizeof *w->result);
    w->result[0] = 1;
    multiply_by_secret(w, packed);
    w->result[0]++;
    ntru_m4_ees_take_plane(scratch, w->result, n, 0);
    return !reveal(ntru_m4_ees_invert_binary(inverse, scratch, scratch + binary_words(n), n));
}

/* operand = 3g. */
OWN_FRAME static void draw_g(const workspace *w, stream *source) {
    const uint16_t ones = w->set->g_weight + 1U, count = (uint16_t)(2 * ones - 1);
    ntru_m4_ees_draw_places(w->set, w->result, byte_table(w), source, count);
    memset(w->operand, 0, w->set->n * sizeof *w->operand);
    for (uint16_t i = 0; i < count; i++)
        store_word(w->operand, w->set->n, w->result[i], i < ones ? 3 : Q - 3);
}

/* Divides `operand` by f, into packed_h. Below the current plane lie the bits of the quotient, and
 * from there up those of the remainder. The next plane d is that of the remainder over f, mod 2.
 * Taking f * d from the remainder and adding d to the quotient is taking 3F * d from their sum. */
static void divide(const workspace *w, const bit_word *inverse, bit_word *scratch,
                   uint8_t *packed_h, uint8_t *packed_d) {
    const size_t n = w->set->n;
    bit_word *const remainder = scratch, *const d = scratch + binary_words(n);
    ntru_m4_ees_pack_poly(w->set, packed_h, w->operand);
    for (uint8_t plane = 0; plane < (uint8_t)Q_BITS; plane++) {
        ntru_m4_ees_take_plane(remainder, w->operand, n, plane);
        ntru_m4_ees_multiply_binary(d, remainder, inverse, n);
        ntru_m4_ees_put_plane(w->result, d, n, plane);
        multiply_by_secret(w, packed_d);
        ntru_m4_ees_unpack_poly(w->set, w->operand, packed_h);
        for (size_t i = 0; i < n; i++)
            w->operand[i] = (uint16_t)(w->operand[i] - 3U * w->result[i]);
        ntru_m4_ees_pack_poly(w->set, packed_h, w->operand);
    }
}

static size_t bit_words(const ees_set *set) {
    return BINARY_POLYNOMIALS * binary_words(set->n);
}

OWN_FRAME static int keypair(const ees_set *set, uint8_t *pk, uint8_t *sk) {
    uint16_t words[workspace_words(set)];
    bit_word bits[bit_words(set)];
    bit_word *const inverse = bits, *const scratch = bits + binary_words(set->n);
    workspace w;
    stream source;
    lay_out(&w, set, words);
    do {
        if (open_seed(&w, &source) != 0)
            return NTRU_M4_EES_NO_RANDOMNESS;
    } while (!try_f(&w, &source, inverse, scratch, sk));
    if (open_seed(&w, &source) != 0)
        return NTRU_M4_EES_NO_RANDOMNESS;
    draw_g(&w, &source);
    divide(&w, inverse, scratch, pk + HEADER_BYTES, sk);

    write_header(set, pk, PUBLIC_TAG);
    write_header(set, memcpy(sk, pk, set->public_key_bytes), SECRET_TAG);
    ntru_m4_ees_pack(sk + set->public_key_bytes, w.indices, index_count(set), set->index_bits);
    finish(&w);
    return 0;
}

int ntru_m4_ees_keypair(const ees_set *set, uint8_t *pk, uint8_t *sk) {
    if (!set)
        return NTRU_M4_EES_NO_SET;
    const int error = keypair(set, pk, sk);
    if (error) {
        memset(pk, 0, set->public_key_bytes);
        memset(sk, 0, set->secret_key_bytes);
    }
    WIPE_AFTER_ARRAYS(keypair, KEYPAIR,
                      2 * workspace_words(set) + sizeof(bit_word) * bit_words(set));
    return error;
}
