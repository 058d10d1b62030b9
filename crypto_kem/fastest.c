/* SCHEME_keypair and its siblings. Compiled once for each set, as part of its fastest
 * implementation.
 */
#include "names.h"
#include "ntru_m4.h"

int JOIN(SCHEME, keypair)(uint8_t *pk, uint8_t *sk) {
    return PUBLIC(keypair)(pk, sk);
}

int JOIN(SCHEME, enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return PUBLIC(enc)(ct, ss, pk);
}

int JOIN(SCHEME, dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return PUBLIC(dec)(ss, ct, sk);
}

int JOIN(SCHEME, keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return PUBLIC(keypair_derand)(pk, sk, coins);
}

int JOIN(SCHEME, enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return PUBLIC(enc_derand)(ct, ss, pk, coins);
}
