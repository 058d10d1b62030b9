/* SPDX-License-Identifier: MIT */
#include "agree.h"

#include <ntru_m4.h>

static const ntru_m4_kem *const offered[] = {&ntruhps2048509_kem, &ntrulpr653_kem};

const char *agree(unsigned index) {
    const ntru_m4_kem *kem = offered[index];
    uint8_t pk[NTRULPR653_PUBLICKEYBYTES], sk[NTRULPR653_SECRETKEYBYTES]; /* the larger set's */
    uint8_t ct[NTRULPR653_CIPHERTEXTBYTES];
    uint8_t sent[NTRULPR653_BYTES], received[NTRULPR653_BYTES];

    if (kem->keypair(pk, sk) || kem->enc(ct, sent, pk) || kem->dec(received, ct, sk)) {
        return NULL;
    }
    for (size_t i = 0; i < kem->shared_secret_bytes; i++) {
        if (sent[i] != received[i]) {
            return NULL;
        }
    }
    return kem->implementation;
}
