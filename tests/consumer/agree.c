#include "agree.h"

#include <ntru_m4.h>

const char *agree(void) {
    uint8_t pk[NTRUHPS2048509_PUBLICKEYBYTES], sk[NTRUHPS2048509_SECRETKEYBYTES];
    uint8_t ct[NTRUHPS2048509_CIPHERTEXTBYTES];
    uint8_t sent[NTRUHPS2048509_BYTES], received[NTRUHPS2048509_BYTES];

    if (ntruhps2048509_keypair(pk, sk) || ntruhps2048509_enc(ct, sent, pk) ||
        ntruhps2048509_dec(received, ct, sk)) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof sent; i++) {
        if (sent[i] != received[i]) {
            return NULL;
        }
    }
    return ntruhps2048509_kem.implementation;
}
