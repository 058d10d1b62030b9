/* SPDX-License-Identifier: MIT */
/* The device's side of protocol.h, on the UART. */
#include "hal.h"
#include "protocol.h"

int randombytes(uint8_t *out, size_t len) {
    return hal_random(out, len);
}

static void receive(uint8_t *data, size_t len) {
    for (size_t i = 0; i < len; i++)
        data[i] = hal_read();
}

/* Sends YES and the data, or else NO alone. Returns `ok`. */
static bool answer(bool ok, const uint8_t *data, size_t len) {
    const uint8_t verdict = ok ? YES : NO;
    hal_write(&verdict, 1);
    if (ok)
        hal_write(data, len);
    return ok;
}

static bool agree(struct session *session) {
    uint8_t pk[NTRUHPS2048677_PUBLICKEYBYTES], sk[NTRUHPS2048677_SECRETKEYBYTES];
    if (!answer(ntruhps2048677_small_keypair(pk, sk) == 0, pk, sizeof pk))
        return false;

    /* Read everything before computing: the UART has no buffer. */
    uint8_t ct[NTRUHPS2048677_CIPHERTEXTBYTES], proof[DERIVED_BYTES];
    receive(ct, sizeof ct);
    receive(proof, sizeof proof);

    /* A bad ciphertext is no error: it gives another secret, which only the proof shows. */
    uint8_t secret[NTRUHPS2048677_BYTES];
    const bool opened = ntruhps2048677_small_dec(secret, ct, sk) == 0;
    derive_session(session, secret);
    forget(sk, sizeof sk);
    forget(secret, sizeof secret);
    const bool agreed = opened && proofs_match(proof, session->host_proof);
    return answer(agreed, session->device_proof, DERIVED_BYTES);
}

int main(void) {
    hal_setup();
    for (;;) {
        struct session session;
        if (hal_read() == START && agree(&session)) {
            /* Your application uses session.key here. */
        }
        forget(&session, sizeof session);
    }
}
