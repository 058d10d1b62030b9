/* SPDX-License-Identifier: MIT */
#include "kem.h"

#include "ntru_m4.h"
#include "sizes.h"

const char scheme_name[] = STRING(SCHEME);
const char implementation_name[] = STRING(IMPL);

const buffer public_key = BYTES("pk", KEM_PUBLIC_BYTES);
const buffer ciphertext = BYTES("ct", KEM_CIPHERTEXT_BYTES);
const buffer shared_secret = BYTES("ss", KEM_SHARED_BYTES);
static const buffer secret_key = BYTES("sk", KEM_SECRET_BYTES);

static int keypair(void *const *arg) {
    return PUBLIC(keypair)(arg[0], arg[1]);
}

static int enc(void *const *arg) {
    return PUBLIC(enc)(arg[0], arg[1], arg[2]);
}

static int dec(void *const *arg) {
    return PUBLIC(dec)(arg[0], arg[1], arg[2]);
}

const operation kem_keypair = {"keypair", keypair, 2, 0, {&public_key, &secret_key}};
const operation kem_enc = {"enc", enc, 2, 1, {&ciphertext, &shared_secret, &public_key}};
const operation kem_dec = {"dec", dec, 1, 2, {&shared_secret, &ciphertext, &secret_key}};
