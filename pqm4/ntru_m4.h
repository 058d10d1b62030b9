/* SPDX-License-Identifier: MIT */
/* Stands in for the library's header inside pqm4, which has its own name for randombytes. */
#ifndef NTRU_M4_H
#define NTRU_M4_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/names.h"
#include "randombytes.h"

int PUBLIC(keypair)(uint8_t *pk, uint8_t *sk);
int PUBLIC(enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int PUBLIC(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
int PUBLIC(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int PUBLIC(enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

#endif
