/* SPDX-License-Identifier: MIT */
/* The smallest firmware: both ends of a key exchange, on one chip. */
#include <string.h>

#include "hal.h"
#include "ntru_m4.h"

/* All that the library needs from you. */
int randombytes(uint8_t *out, size_t len) {
    return hal_random(out, len);
}

int main(void) {
    uint8_t pk[NTRUHPS2048677_PUBLICKEYBYTES], sk[NTRUHPS2048677_SECRETKEYBYTES];
    uint8_t ct[NTRUHPS2048677_CIPHERTEXTBYTES];
    uint8_t sent[NTRUHPS2048677_BYTES], received[NTRUHPS2048677_BYTES];

    hal_setup();
    const int agreed =
        ntruhps2048677_small_keypair(pk, sk) == 0 && ntruhps2048677_small_enc(ct, sent, pk) == 0 &&
        ntruhps2048677_small_dec(received, ct, sk) == 0 && memcmp(sent, received, sizeof sent) == 0;

    const char *verdict = agreed ? "agreed\n" : "failed\n";
    hal_write((const uint8_t *)verdict, strlen(verdict));
    return 0;
}
