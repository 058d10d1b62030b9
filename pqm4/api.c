/* SPDX-License-Identifier: MIT */
/* The KEM under pqm4's names. */
#include "api.h"

#include "ntru_m4.h"

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    return PUBLIC(keypair)(pk, sk);
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    return PUBLIC(enc)(ct, ss, pk);
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    return PUBLIC(dec)(ss, ct, sk);
}
