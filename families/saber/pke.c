/* SPDX-License-Identifier: MIT */
/* Saber.PKE: encryption by module learning with rounding. The matrix is never stored: each entry
 * goes from the sponge into its transform, and from there into a sum. */
#include "pke.h"

#include "common/hash/sponge.h"
#include "encode.h"

ROW_FUNCTION start(ntru_m4_shake128 *shake, const uint8_t *seed) {
    ntru_m4_shake128_start(&IMPL_KECCAK, shake, seed, SABER_SEED_BYTES);
}

ROW_FUNCTION squeeze(ntru_m4_shake128 *shake, uint8_t *out, size_t len) {
    ntru_m4_shake128_squeeze(&IMPL_KECCAK, shake, out, len);
}

ROW_FUNCTION next_secret(small *s, ntru_m4_shake128 *shake, poly *room) {
    squeeze(shake, room->bytes, (size_t)PACKED_BYTES(SABER_MU));
    sample_small(s, room->bytes);
}

/* Transforms the matrix's next entry into a. `source` is the sponge that makes the matrix. */
ROW_FUNCTION next_of_matrix(poly *a, void *source) {
    for (size_t k = 0; k < 4; k++) {
        squeeze(source, a->bytes + SABER_QUARTER_AT(k), SABER_QUARTER_BYTES);
    }
    transform_q(a);
}

/* Saber.PKE.KeyGen, Algorithm 17. The transpose is wanted, but the matrix comes by rows. So each
 * row meets one secret, and adds to every sum. Room is borrowed throughout: `entry` and `secret`
 * first hold the two seeds, some sums lie in sk, and the secrets wait in pk, and then in `secret`.
 */
OWN_FRAME int pke_generate(uint8_t *pk, uint8_t *sk, randomness *source) {
    poly on_stack[POLYS_ON_STACK], *const entry = &on_stack[0], *const secret = &on_stack[1];
    poly *const in_key = (poly *)(sk + (0 - (uintptr_t)sk) % 4), *sums[SABER_RANK];
    small *const s = (small *)pk;
    uint8_t *const matrix_seed = pk + (size_t)SABER_VECTOR_BYTES;
    ntru_m4_shake128 shake;

    if (draw(source, entry->bytes, SABER_SEED_BYTES) ||
        draw(source, secret->bytes, SABER_SEED_BYTES)) {
        return -1;
    }
    start(&shake, entry->bytes);
    squeeze(&shake, matrix_seed, SABER_SEED_BYTES);
    start(&shake, secret->bytes);
    for (size_t i = 0; i < SABER_RANK; i++) {
        next_secret(&s[i], &shake, entry);
        sums[i] = i < POLYS_IN_KEY ? &in_key[i] : &on_stack[2 + i - POLYS_IN_KEY];
    }

    start(&shake, matrix_seed);
    for (size_t j = 0; j < SABER_RANK; j++) {
        transform_small(secret, &s[j]);
        for (size_t i = 0; i < SABER_RANK; i++) {
            next_of_matrix(entry, &shake);
            (j == 0 ? multiply : multiply_add)(sums[i], entry, secret);
        }
    }

    copy_bytes(secret->bytes, pk, SABER_RANK * sizeof(small));
    for (size_t i = 0; i < SABER_RANK; i++) {
        untransform(sums[i]);
        pack_rounded(pk + i * (size_t)SABER_P_BYTES, sums[i]);
    }
    for (size_t i = 0; i < SABER_RANK; i++) {
        pack_small(sk + i * (size_t)SABER_Q_BYTES, &secret->secrets[i]);
    }
    return 0;
}

/* Puts a part of the ciphertext in its place, or compares it with what is expected there. */
static inline uint32_t deliver(uint8_t *ct, const uint8_t *expected, size_t at, const poly *part,
                               size_t len) {
    if (!ct) {
        return mask_if_different(expected + at, part->bytes, len);
    }
    copy_bytes(ct + at, part->bytes, len);
    return 0;
}

/* Saber.PKE.Enc, Algorithm 18. Before the first row, `sum` lends its room to each new secret. */
OWN_FRAME uint32_t pke_encrypt(uint8_t *ct, const uint8_t *expected, const pke_input *input,
                               const uint8_t *pk) {
    poly sum;
    multiplier by;
    poly *const work = by.polys;
    ntru_m4_shake128 shake;

    start(&shake, input->seed);
    for (size_t j = 0; j < SABER_RANK; j++) {
        next_secret(sum.secrets, &shake, work);
        set_secret(&by, j, sum.secrets);
    }

    /* The second part comes first, so that all of pk is read before any of ct is written. */
    start(&shake, pk + (size_t)SABER_VECTOR_BYTES);
    multiply_row(&sum, &by, next_of_vector, (void *)&pk);
    pack_message(work->bytes, &sum, input->message);
    uint32_t differs =
        deliver(ct, expected, (size_t)SABER_VECTOR_BYTES, work, (size_t)PACKED_BYTES(SABER_TAU));

    for (size_t at = 0; at < (size_t)SABER_VECTOR_BYTES; at += (size_t)SABER_P_BYTES) {
        multiply_row(&sum, &by, next_of_matrix, &shake);
        pack_rounded(work->bytes, &sum);
        differs |= deliver(ct, expected, at, work, (size_t)SABER_P_BYTES);
    }
    return differs;
}

/* Saber.PKE.Dec. `sum` lends its room to the secrets here too. */
OWN_FRAME void pke_decrypt(uint8_t message[SABER_SEED_BYTES], const uint8_t *ct,
                           const uint8_t *sk) {
    poly sum;
    multiplier by;

    for (size_t j = 0; j < SABER_RANK; j++) {
        unpack_small(sum.secrets, sk + j * (size_t)SABER_Q_BYTES);
        set_secret(&by, j, sum.secrets);
    }
    multiply_row(&sum, &by, next_of_vector, (void *)&ct);
    recover_message(message, &sum, ct); /* multiply_row has moved ct on to its second part */
}
