/* SPDX-License-Identifier: MIT */
/* Flaws for test.py to find. The linker's --wrap puts these functions in front of the library's,
 * and the environment variable FLAW chooses one. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "ntru_m4.h"

enum { CIPHERTEXT_BYTES = 699, N = 509 };

NTRU_M4_DECLARE_NTRU(__real_ntruhps2048509_ref)
#define REAL(name) __real_ntruhps2048509_ref_##name
#define FLAWED(name) __wrap_ntruhps2048509_ref_##name

static bool has(const char *flaw) {
    const char *chosen = getenv("FLAW");
    return chosen && strcmp(chosen, flaw) == 0;
}

int FLAWED(keypair)(uint8_t *pk, uint8_t *sk) {
    const int failed = REAL(keypair)(pk, sk);
    if (has("wrong key"))
        pk[CIPHERTEXT_BYTES - 1] ^= 0x80; /* a pad bit, which round trips cannot see */
    return has("ignores the generator") ? 0 : failed;
}

int FLAWED(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    const int failed = REAL(enc)(ct, ss, pk);
    if (has("writes past"))
        ct[CIPHERTEXT_BYTES] = 0;
    if (has("writes before"))
        ss[-1] = 0;
    if (has("changes an input"))
        ((uint8_t *)pk)[7] ^= 1;
    if (has("leaves an output") && failed)
        ss[0] = 1;
    if (has("crashes"))
        abort();
    return failed;
}

int FLAWED(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t copy[CIPHERTEXT_BYTES];
    memcpy(copy, ct, sizeof copy);
    if (has("accepts pad bits"))
        copy[CIPHERTEXT_BYTES - 1] &= 0x0F;
    if (has("writes nothing") || (has("needs alignment") && (uintptr_t)ct % 4 == 2))
        return 0;
    return REAL(dec)(ss, copy, sk);
}

int FLAWED(dpke_dec)(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    const int invalid = REAL(dpke_dec)(rm, ct, sk);
    return has("DPKE accepts all") ? 0 : invalid;
}

void FLAWED(poly_mul_ternary)(uint16_t *r, const uint16_t *a, const int8_t *t) {
    REAL(poly_mul_ternary)(r, a, t);
    if (has("wrong product"))
        r[N - 1] ^= 1 << 10;
}
