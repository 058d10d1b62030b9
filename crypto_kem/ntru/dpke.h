/* The deterministic public-key encryption, on which the KEM and the public DPKE functions rest.
 * These leave secrets on the stack; each comes with the depth that its caller must wipe. */
#ifndef NTRU_DPKE_H
#define NTRU_DPKE_H

#include "poly.h"

#define dpke_generate PRIVATE(dpke_generate)
#define dpke_encrypt PRIVATE(dpke_encrypt)
#define dpke_decrypt PRIVATE(dpke_decrypt)
#define dpke_generate_stack PRIVATE(dpke_generate_stack)
#define dpke_encrypt_stack PRIVATE(dpke_encrypt_stack)
#define dpke_decrypt_stack PRIVATE(dpke_decrypt_stack)

/* Draws from `coins`, or from randombytes if that is NULL. Returns non-zero if randombytes fails.
 */
int dpke_generate(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
size_t dpke_generate_stack(void);

/* What is encrypted. r waits in the polynomial that becomes the ciphertext. */
typedef struct {
    poly c;
    digits m;
} plaintext;

static inline digits *blinding(plaintext *p) {
    return &p->c.half[1];
}

/* Consumes `p`. The depth covers `p`, and sample_pair as well. */
void dpke_encrypt(uint8_t *ct, plaintext *p, const uint8_t *pk);
size_t dpke_encrypt_stack(void);

/* Writes r and m, packed. Returns a secret mask: 0 if they encrypt to `ct`, and otherwise all ones.
 */
uint32_t dpke_decrypt(uint8_t *rm, const uint8_t *ct, const uint8_t *sk);
size_t dpke_decrypt_stack(void);

#endif
