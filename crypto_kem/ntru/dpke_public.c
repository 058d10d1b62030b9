/* The DPKE as ntru_m4.h offers it. */
#include "dpke.h"
#include "ntru_m4.h"
#include "wipe.h"

void PUBLIC(dpke_keypair)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    (void)dpke_generate(pk, sk, &(randomness){.coins = coins});
    wipe_stack(dpke_generate_stack());
}

void PUBLIC(dpke_sample)(uint8_t *rm, const uint8_t *coins) {
    (void)dpke_draw(rm, &(randomness){.coins = coins});
    wipe_stack(dpke_draw_stack());
}

void PUBLIC(dpke_enc)(uint8_t *ct, const uint8_t *rm, const uint8_t *pk) {
    dpke_encrypt(ct, rm, pk);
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
