/* ntru-m4: NTRU key encapsulation for the Cortex-M4.
 *
 * Names begin with a scheme and an implementation, as in ntruhps2048677_tmvp_enc. Without the
 * implementation, as in ntruhps2048677_enc, they give the fastest one for the target.
 * ntru_m4_sets.h lists the schemes and their sizes in bytes.
 *
 * Byte buffers may have any alignment, and must not overlap. No branch or address depends on a
 * secret. The KEM and DPKE functions wipe the stack that they used. */
#ifndef NTRU_M4_H
#define NTRU_M4_H

#include <stddef.h>
#include <stdint.h>

/* Make and CMake read the version from here. */
#define NTRU_M4_VERSION_MAJOR 0
#define NTRU_M4_VERSION_MINOR 1
#define NTRU_M4_VERSION_PATCH 0
#define NTRU_M4_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

/* The NTRU_M4_VERSION of the library that was linked. */
const char *ntru_m4_version(void);

/* You supply this: fill `out` from a cryptographic source. Return non-zero on failure. */
int randombytes(uint8_t *out, size_t len);

/* The KEM. Each function returns 0, unless randombytes fails: then it returns non-zero and its
 * outputs are zero. A bad ciphertext is no error: dec gives a secret that nobody else knows. */
#define NTRU_M4_DECLARE_KEM(name)                                                                  \
    int name##_keypair(uint8_t *pk, uint8_t *sk);                                                  \
    int name##_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);                                   \
    int name##_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);                             \
    int name##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);                     \
    int name##_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

/* The deterministic encryption under the KEM. It is only CPA-secure: whoever can submit
 * ciphertexts and observe the results can recover the key. Use the KEM.
 *
 * `coins` are SAMPLEBYTES random bytes, and `sk` is the first DPKE_SECRETKEYBYTES of a KEM key.
 * `rm` holds the two packed ternary polynomials r and m, in DPKE_MESSAGEBYTES; dpke_sample draws a
 * valid pair. dpke_dec returns 0, or non-zero with `rm` zeroed if no valid pair encrypts to `ct`.
 */
#define NTRU_M4_DECLARE_DPKE(name)                                                                 \
    void name##_dpke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins);                      \
    void name##_dpke_sample(uint8_t *rm, const uint8_t *coins);                                    \
    void name##_dpke_enc(uint8_t *ct, const uint8_t *rm, const uint8_t *pk);                       \
    int name##_dpke_dec(uint8_t *rm, const uint8_t *ct, const uint8_t *sk);

/* The products in Z_q[x]/(x^n - 1), as the KEM runs them. Arrays are word-aligned and hold
 * PADDED_N coefficients; in the inputs, those from n on are zero. a and b lie in [0, q), and t in
 * {-1, 0, 1}. r lies in [0, q), and is zero from n on. It overlaps no
 * input. These two leave their intermediate values on the stack. */
#define NTRU_M4_DECLARE_PRODUCTS(name)                                                             \
    void name##_poly_mul(uint16_t *r, const uint16_t *a, const uint16_t *b);                       \
    void name##_poly_mul_ternary(uint16_t *r, const uint16_t *a, const int8_t *t);

#define NTRU_M4_DECLARE_NTRU(name)                                                                 \
    NTRU_M4_DECLARE_KEM(name) NTRU_M4_DECLARE_DPKE(name) NTRU_M4_DECLARE_PRODUCTS(name)

#include "ntru_m4_sets.h"

#ifdef __cplusplus
}
#endif

#endif
