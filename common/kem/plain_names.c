/* SPDX-License-Identifier: MIT */
/* SCHEME_keypair and its siblings, and the set's descriptor. Compiled once for each set, as part of
 * the fastest implementation that is sure to run. PREFERRED, if defined, names a faster one that
 * needs instructions which this CPU may lack. */
#include "ntru_m4.h"
#include "sizes.h"

#ifdef PREFERRED
/* The compiler's runtime asks the CPU and the operating system once, as the program starts, so
 * this only reads a flag. Until then the flag is clear, which is safe. */
#define HAS(feature) __builtin_cpu_supports(feature)
#define PREFERRED_RUNS (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("pclmul"))
#define CHOSEN(name) (PREFERRED_RUNS ? JOIN(JOIN(SCHEME, PREFERRED), name) : PUBLIC(name))
#define ENTRY(name) JOIN(SCHEME, name)
#define RUNNING (PREFERRED_RUNS ? STRING(PREFERRED) : STRING(IMPL))
#else
#define CHOSEN(name) PUBLIC(name)
#define ENTRY(name) PUBLIC(name)
#define RUNNING STRING(IMPL)
#endif

const ntru_m4_kem JOIN(SCHEME, kem) = {
    .name = STRING(SCHEME),
    .implementation = STRING(IMPL),
    .public_key_bytes = KEM_PUBLIC_BYTES,
    .secret_key_bytes = KEM_SECRET_BYTES,
    .ciphertext_bytes = KEM_CIPHERTEXT_BYTES,
    .shared_secret_bytes = KEM_SHARED_BYTES,
    .keypair_coin_bytes = KEM_KEYPAIR_COIN_BYTES,
    .enc_coin_bytes = KEM_ENC_COIN_BYTES,
    .keypair = ENTRY(keypair),
    .enc = ENTRY(enc),
    .dec = ENTRY(dec),
    .keypair_derand = ENTRY(keypair_derand),
    .enc_derand = ENTRY(enc_derand),
    .keypair_rng = ENTRY(keypair_rng),
    .enc_rng = ENTRY(enc_rng),
    .keypair_seed = ENTRY(keypair_seed),
    .enc_seed = ENTRY(enc_seed),
    .self_test = ENTRY(self_test),
};

#if NTRU_M4_IS_64_BIT
const char *JOIN(SCHEME, implementation)(void) {
    return RUNNING;
}
#endif

int JOIN(SCHEME, keypair)(uint8_t *pk, uint8_t *sk) {
    return CHOSEN(keypair)(pk, sk);
}

int JOIN(SCHEME, enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return CHOSEN(enc)(ct, ss, pk);
}

int JOIN(SCHEME, dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return CHOSEN(dec)(ss, ct, sk);
}

int JOIN(SCHEME, keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return CHOSEN(keypair_derand)(pk, sk, coins);
}

int JOIN(SCHEME, enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return CHOSEN(enc_derand)(ct, ss, pk, coins);
}

int JOIN(SCHEME, keypair_rng)(uint8_t *pk, uint8_t *sk, ntru_m4_rng *rng, void *context) {
    return CHOSEN(keypair_rng)(pk, sk, rng, context);
}

int JOIN(SCHEME, enc_rng)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, ntru_m4_rng *rng,
                          void *context) {
    return CHOSEN(enc_rng)(ct, ss, pk, rng, context);
}

int JOIN(SCHEME, keypair_seed)(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    return CHOSEN(keypair_seed)(pk, sk, seed);
}

int JOIN(SCHEME, enc_seed)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *seed) {
    return CHOSEN(enc_seed)(ct, ss, pk, seed);
}

int JOIN(SCHEME, self_test)(void) {
    return CHOSEN(self_test)();
}

#ifdef NTRU_DPKE_SECRET_BYTES /* only NTRU offers its inner encryption */
void JOIN(SCHEME, dpke_keypair)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    CHOSEN(dpke_keypair)(pk, sk, coins);
}

void JOIN(SCHEME, dpke_sample)(uint8_t *rm, const uint8_t *coins) {
    CHOSEN(dpke_sample)(rm, coins);
}

int JOIN(SCHEME, dpke_enc)(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    return CHOSEN(dpke_enc)(ct, rm, pk);
}

int JOIN(SCHEME, dpke_dec)(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    return CHOSEN(dpke_dec)(rm, ct, sk);
}
#endif
