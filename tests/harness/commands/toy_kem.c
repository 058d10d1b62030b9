/* SPDX-License-Identifier: MIT */
/* A KEM with no security, in the shape of a pqm4 image. Macros give it one flaw or habit each. */
#include <stdint.h>
#include <string.h>

#ifndef NAME
#define NAME(name) crypto_kem_##name
#endif
#ifndef LENGTH
#define LENGTH size_t
#endif
#ifndef IN_ENC
#define IN_ENC
#endif
#ifndef FRAME
#define FRAME 8
#endif
#ifdef __clang__
#define APART __attribute__((noinline))
#else
#define APART __attribute__((noipa))
#endif
#define DEVICE (*(volatile uint32_t *)0x50060808)

enum { BYTES = 16 };

static volatile uint8_t seven = 7;
static volatile uint64_t hash_cycles;

#ifdef RETURNS
APART int PQCLEAN_randombytes(uint8_t *out, LENGTH length) {
    return DEVICE ? -1 : out[length];
}
#else
APART void PQCLEAN_randombytes(uint8_t *out, LENGTH length) {
    while (length--) {
        *out++ = (uint8_t)DEVICE;
    }
}
#endif

APART uint64_t hal_get_time(void) {
    return DEVICE;
}

/* The public key ends in zeros, and the secret key in the scripts' paint. */
int NAME(keypair)(uint8_t *pk, uint8_t *sk) {
    volatile uint8_t frame[FRAME];
    frame[0] = (uint8_t)hash_cycles;
    PQCLEAN_randombytes(sk, BYTES);
    memcpy(pk, sk, BYTES);
    memset(pk + BYTES, 0, 4);
    memset(sk + BYTES, 0xc3, 8);
    hash_cycles = hal_get_time() & 0;
    return 49 / seven - 7 + frame[0];
}

// NOLINTNEXTLINE(readability-non-const-parameter): one variant writes to the key.
int NAME(enc)(uint8_t *ct, uint8_t *ss, uint8_t *pk) {
    PQCLEAN_randombytes(ss, BYTES);
    for (int i = 0; i < BYTES; i++) {
        ct[i] = ss[i] ^ pk[i];
        ct[BYTES + i] = ss[i];
    }
    IN_ENC;
    return 0;
}

APART static uint8_t verify(const uint8_t *a, const uint8_t *b) {
    uint8_t difference = 0;
    for (int i = 0; i < BYTES; i++) {
        difference |= a[i] ^ b[i];
#ifdef LEAKS
        if (difference) {
            break;
        }
#endif
    }
    return difference;
}

int NAME(dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    for (int i = 0; i < BYTES; i++) {
        ss[i] = ct[i] ^ sk[i];
    }
    ss[1] ^= verify(ss, ct + BYTES);
    return 0;
}
