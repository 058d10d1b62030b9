/* SPDX-License-Identifier: MIT */
/* The host's side of protocol.h. Its standard input and output are the serial line. */
#define _DEFAULT_SOURCE

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "protocol.h"

int randombytes(uint8_t *out, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t count = getrandom(out + done, len - done, 0);
        if (count < 0)
            return -1;
        done += (size_t)count;
    }
    return 0;
}

static void require(bool ok, const char *failure) {
    if (!ok) {
        (void)fprintf(stderr, "host: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

static void transmit(const uint8_t *data, size_t len) {
    require(fwrite(data, 1, len, stdout) == len && fflush(stdout) == 0, "the line is closed");
}

/* `refusal` says what NO means at this point. */
static void receive_answer(uint8_t *data, size_t len, const char *refusal) {
    const int verdict = getchar();
    require(verdict != NO, refusal);
    require(verdict == YES, "the device does not speak this protocol");
    require(fread(data, 1, len, stdin) == len, "the line is closed");
}

int main(void) {
    uint8_t pk[NTRUHPS2048677_PUBLICKEYBYTES], ct[NTRUHPS2048677_CIPHERTEXTBYTES];
    uint8_t secret[NTRUHPS2048677_BYTES], proof[DERIVED_BYTES];
    struct session session;

    transmit(&(const uint8_t){START}, 1);
    receive_answer(pk, sizeof pk, "the device has no random numbers");

    require(ntruhps2048677_enc(ct, secret, pk) == 0,
            "no random numbers, or the device's key is blank");
    derive_session(&session, secret);
    forget(secret, sizeof secret);
    transmit(ct, sizeof ct);
    transmit(session.host_proof, DERIVED_BYTES);

    receive_answer(proof, sizeof proof, "no key: the device refused our proof");
    require(proofs_match(proof, session.device_proof), "no key: the device's proof is wrong");
    (void)fputs("host: both sides hold the same key\n", stderr);

    /* Your application uses session.key here. */
    forget(&session, sizeof session);
    return EXIT_SUCCESS;
}
