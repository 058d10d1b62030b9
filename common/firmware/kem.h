/* SPDX-License-Identifier: MIT */
/* The scheme under test, as far as all families agree. */
#ifndef FIRMWARE_KEM_H
#define FIRMWARE_KEM_H

#include "operation.h"

extern const char scheme_name[], implementation_name[];
extern const buffer public_key, ciphertext, shared_secret;
extern const operation kem_keypair, kem_enc, kem_dec;

#endif
