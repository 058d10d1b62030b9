/* SPDX-License-Identifier: MIT */
/* LAC.CPA, the encryption under the KEM: the public key is a seed for a, and b = a s + e. A message
 * becomes a s' + e1, and the top bits of b s' + e2 with its codeword added. */
#include "pke.h"

#include "bch.h"
#include "coefficients.h"
#include "common/base/bytes.h"
#include "expand.h"
#include "ring.h"
#include "shuffle.h"

static OWN_FRAME void draw_secret_key(uint8_t *sk, const uint8_t *seed) {
    uint16_t positions[2 * LAC_W];

    draw_positions(positions, seed);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < 2 * LAC_W; i++) {
        positions[i] = __builtin_bswap16(positions[i]);
    }
#endif
    copy_bytes(sk, (const uint8_t *)positions, sizeof positions);
}

/* r = a s + e, for the a and e that two seeds give. It draws e into s, so s is lost. */
static void noisy_product(uint8_t *r, const uint8_t *a_seed, small *s, const uint8_t *e_seed) {
    expand_uniform(r, a_seed);
    mul_small(r, r, s);
    draw_small(s, e_seed);
    add_small(r, s);
}

/* LAC.CPA's key generation. */
OWN_FRAME void pke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    three_seeds seeds;
    small s;

    split_seed(&seeds, seed);
    copy_bytes(pk, seeds.seed[0], LAC_SEED_BYTES);
    draw_secret_key(sk, seeds.seed[1]);
    small_from_positions(&s, sk);
    noisy_product(pk + LAC_SEED_BYTES, pk, &s, seeds.seed[2]);
}

static OWN_FRAME void hide(uint8_t *tops, const uint8_t *shared, const uint8_t *message,
                           const uint8_t *e_seed) {
    uint8_t codeword[LAC_CODE_BYTES];
    small e;

    draw_small(&e, e_seed);
    bch_encode(codeword, message);
    hide_codeword(tops, shared, &e, codeword);
}

/* LAC.CPA's encryption. The first part of ct holds b s' until the second part is written. */
OWN_FRAME void pke_encrypt(uint8_t *ct, const uint8_t *message, const uint8_t *pk,
                           const uint8_t *seed) {
    const uint8_t *b = pk + LAC_SEED_BYTES;
    uint8_t a_seed[LAC_SEED_BYTES];
    three_seeds seeds;
    small s;

    copy_bytes(a_seed, pk, LAC_SEED_BYTES);
    if (ct == pk) { /* the product works in place, but not on a part of its operand */
        copy_bytes(ct, b, LAC_N);
        b = ct;
    }
    split_seed(&seeds, seed);
    draw_small(&s, seeds.seed[0]);
    mul_small(ct, b, &s);
    hide(ct + LAC_N, ct, message, seeds.seed[2]);
    noisy_product(ct, a_seed, &s, seeds.seed[1]);
}

/* LAC.CPA's decryption. */
OWN_FRAME void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk) {
    uint8_t codeword[LAC_CODE_BYTES];
    poly shared;
    small s;

    small_from_positions(&s, sk);
    mul_small(shared.c, ct, &s);
    reveal_codeword(codeword, shared.c, ct + LAC_N);
    bch_decode(message, codeword);
}
