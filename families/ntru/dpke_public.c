/* SPDX-License-Identifier: MIT */
/* The DPKE as ntru_m4.h offers it. */
#include "common/base/wipe.h"
#include "common/kem/blank_key.h"
#include "dpke.h"
#include "ntru_m4.h"

void PUBLIC(dpke_keypair)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    (void)dpke_generate(pk, sk, &(randomness){.coins = coins});
    WIPE_AFTER(dpke_generate, KEYPAIR);
}

void PUBLIC(dpke_sample)(uint8_t *rm, const uint8_t *coins) {
    (void)dpke_draw(rm, &(randomness){.coins = coins});
    WIPE_AFTER(dpke_draw, ENC);
}

int PUBLIC(dpke_enc)(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    if (is_blank(pk, KEM_PUBLIC_BYTES)) {
        zero_bytes(ct, KEM_CIPHERTEXT_BYTES);
        return -1;
    }
    dpke_encrypt(ct, rm, pk);
    WIPE_AFTER(dpke_encrypt, ENC);
    return 0;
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
    WIPE_AFTER(decrypt_or_zero, DEC);
    return rejected;
}
