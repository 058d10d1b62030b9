/* SPDX-License-Identifier: MIT */
/* Mistakes that honest inputs would hardly ever show. */
#include "families/nttru/encode.h"
#include "families/nttru/pke.h"
#include "families/nttru/ring.h"
#include "tests/families/flaw.h"

WRAP(centre_mod3);
WRAP(unpack_q);
WRAP(pke_decrypt);
WRAP(pke_encrypt);

static const uint8_t *received; /* from a decryption until the encryption that checks it */

/* Lifts to a range that is a little off centre. */
void FLAWED(centre_mod3)(poly *a) {
    for (size_t i = 0; i < NTTRU_N; i++)
        if (chosen("centre_mod3") && (a->c[i] + NTTRU_Q) % NTTRU_Q == NTTRU_Q / 2 - 1)
            a->c[i] = 0;
    REAL(centre_mod3)(a);
}

/* Trusts that every field is below q. */
void FLAWED(unpack_q)(poly *r, const uint8_t bytes[NTTRU_Q_BYTES]) {
    REAL(unpack_q)(r, bytes);
    for (size_t i = 0; i < NTTRU_N; i++)
        if (chosen("unpack_q") && r->c[i] > NTTRU_Q)
            r->c[i] = 0;
}

void FLAWED(pke_decrypt)(poly *m, const uint8_t *ct, const uint8_t *sk) {
    received = ct;
    REAL(pke_decrypt)(m, ct, sk);
}

/* As pke_decrypt's flaw, reduces the ciphertext before the comparison. As its own, does not compare
 * the last byte. */
void FLAWED(pke_encrypt)(uint8_t *ct, poly *m, const uint8_t *pk, const uint8_t *seed) {
    uint8_t reduced[KEM_CIPHERTEXT_BYTES];
    poly c;

    REAL(pke_encrypt)(ct, m, pk, seed);
    if (!received)
        return;
    REAL(unpack_q)(&c, received);
    pack_q(reduced, &c);
    if (chosen("pke_decrypt") && memcmp(ct, reduced, sizeof reduced) == 0)
        memcpy(ct, received, sizeof reduced);
    if (chosen("pke_encrypt"))
        ct[sizeof reduced - 1] = received[sizeof reduced - 1];
    received = NULL;
}
