/* SPDX-License-Identifier: MIT */
/* Mistakes that honest inputs would hardly ever show. */
#include "families/saber/encode.h"
#include "families/saber/pke.h"
#include "tests/families/flaw.h"

WRAP(recover_message);
WRAP(untransform);
WRAP(pke_encrypt);

/* Has its threshold one too low. */
void FLAWED(recover_message)(uint8_t *message, const poly *v, const uint8_t *in) {
    poly moved = *v;
    for (size_t i = 0; i < SABER_N; i++)
        moved.words[i] += chosen("recover_message");
    REAL(recover_message)(message, &moved, in);
}

/* Has room for only the sums of a typical secret. */
void FLAWED(untransform)(poly *sum) {
    REAL(untransform)(sum);
    if (chosen("untransform") && abs(sum->words[SABER_N - 1]) > 1 << 19)
        sum->words[SABER_N - 1] += 1 << (SABER_LOG_P - 1);
}

/* Does not compare the last byte. */
uint32_t FLAWED(pke_encrypt)(uint8_t *ct, const uint8_t *expected, const pke_input *input,
                             const uint8_t *pk) {
    uint8_t again[KEM_CIPHERTEXT_BYTES];
    if (ct || !chosen("pke_encrypt"))
        return REAL(pke_encrypt)(ct, expected, input, pk);
    REAL(pke_encrypt)(again, NULL, input, pk);
    return memcmp(again, expected, sizeof again - 1) != 0 ? UINT32_MAX : 0;
}
