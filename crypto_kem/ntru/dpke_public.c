/* The DPKE as ntru_m4.h offers it. */
#include "dpke.h"
#include "encode.h"
#include "ntru_m4.h"
#include "sample.h"
#include "wipe.h"

void PUBLIC(dpke_keypair)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    (void)dpke_generate(pk, sk, coins);
    wipe_stack(dpke_generate_stack());
}

static OWN_FRAME void sample_packed(uint8_t *rm, const uint8_t *coins) {
    digits r, m;

    (void)sample_pair(&r, &m, coins);
    pack3(rm, &r);
    pack3(rm + NTRU_PACK3_BYTES, &m);
}

void PUBLIC(dpke_sample)(uint8_t *rm, const uint8_t *coins) {
    sample_packed(rm, coins);
    wipe_stack(2 * sizeof(digits) + 4 * COIN_WORDS);
}

static OWN_FRAME void encrypt_packed(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    plaintext p;

    unpack3(blinding(&p), rm);
    unpack3(&p.m, rm + NTRU_PACK3_BYTES);
    dpke_encrypt(ct, &p, pk);
}

void PUBLIC(dpke_enc)(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    encrypt_packed(ct, rm, pk);
    wipe_stack(dpke_encrypt_stack());
}

static OWN_FRAME int decrypt_or_zero(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    const uint32_t reject = dpke_decrypt(rm, ct, sk);
    for (size_t i = 0; i < NTRU_MESSAGE_BYTES; i++) {
        rm[i] &= (uint8_t)~reject;
    }
    return -(int)(reject & 1);
}

int PUBLIC(dpke_dec)(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    const int rejected = decrypt_or_zero(rm, ct, sk);
    wipe_stack(dpke_decrypt_stack());
    return rejected;
}
