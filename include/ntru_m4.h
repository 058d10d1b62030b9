/* SPDX-License-Identifier: MIT */
/* ntru-m4: NTRU and NTRU Prime key encapsulation for the Cortex-M4. For C99 and C++.
 * Saber, LAC and NTTRU are research baselines, not for new designs: see docs/security.md.
 * What follows holds for the KEMs. NTRUEncrypt's contracts are in ntru_m4_encrypt.h.
 *
 * Names:   A set and an implementation come first, as in ntruhps2048677_small_enc. Without the
 *          implementation, as in ntruhps2048677_enc, they give the fastest one in the build.
 *          On x86-64 that is avx2 if the CPU has it, and otherwise ref. A name with avx2 in it
 *          makes no such test.
 * Sizes:   In bytes, after the set's name, as in NTRUHPS2048677_PUBLICKEYBYTES. ntru_m4_sets.h
 *          lists them all.
 * Buffers: Byte buffers may have any alignment. No pointer may be null. An output overlaps no other
 *          argument, except where a function allows it. Until a call returns, any output may hold
 *          secrets: do not send it from an interrupt or by DMA before then.
 * Secrets: No branch or address depends on one. Every function wipes the stack and the registers
 *          that it used. Your own buffers, coins included, are yours to wipe. Timing may show the
 *          seed in an ntrulpr or lac public key, how many candidates an sntrup or nttru key
 *          generation discarded, whether a shuffle in lac needed another pass, and whether nttru
 *          rejected a ciphertext.
 * Threads: There is no state, and nothing is kept below the stack pointer. Calls may be interrupted
 *          and may run at once, provided that your generator allows it.
 * Stack:   Each name has four bounds, as in NTRUHPS2048677_SMALL_KEYPAIR_STACKBYTES, and the same
 *          with ENC, DEC and SELF_TEST. They hold for any input, compiler and flags, and include
 *          what an RTOS saves when it preempts the call. NTRUHPS2048677_ENC_STACKBYTES and its
 *          siblings hold for any implementation that a build may choose. Add your own frames and
 *          your generator's. */
#ifndef NTRU_M4_H
#define NTRU_M4_H

#include <stddef.h>
#include <stdint.h>

#include "ntru_m4_attributes.h"
#include "ntru_m4_stack.h"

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

/* You supply this, with C linkage. It fills `out` from a cryptographic source, and returns non-zero
 * on failure. With --gc-sections, only keypair, enc, the descriptors and NTRUEncrypt need it.
 *
 *     int randombytes(uint8_t *out, size_t len);
 *
 * It is not declared here, since NaCl, libsodium and NIST declare that name with a 64-bit length.
 * Theirs gets the right length too, on the CPUs that docs/library.md lists. When you build the
 * library, define NTRU_M4_RANDOMBYTES to give it another name, and NTRU_M4_RANDOMBYTES_IS_VOID if
 * it returns nothing. */

/* A generator with a state of its own, as in Mbed TLS. It too returns non-zero on failure. */
typedef int ntru_m4_rng(void *context, uint8_t *out, size_t len);

#define NTRU_M4_SEEDBYTES 32

/* The KEM. `pk` has PUBLICKEYBYTES, `sk` SECRETKEYBYTES, `ct` CIPHERTEXTBYTES and `ss` BYTES.
 *
 * keypair  Makes a key pair.
 *          Returns 0; or, if randombytes fails, non-zero with `pk` and `sk` zeroed.
 *          Stack: KEYPAIR_STACKBYTES.
 * enc      Makes a secret `ss`, and the `ct` that carries it to `pk`'s owner. `ct` may be `pk`.
 *          Returns 0; or non-zero with `ct` and `ss` zeroed, if randombytes fails or `pk` is blank:
 *          all 00, as a failed keypair leaves it, or all ff, as erased flash is.
 *          Stack: ENC_STACKBYTES.
 * dec      Recovers `ss` from `ct`. `ss` may be `ct`.
 *          Returns 0. A bad ciphertext is no error: it gives a secret that nobody else knows.
 *          nttru gives such a secret too, but also returns -1.
 *          Stack: DEC_STACKBYTES.
 *
 * keypair_derand and enc_derand are the same, but in place of randombytes, which might fail, they
 * read KEYPAIRCOINBYTES or ENCCOINBYTES of `coins`. These must be uniformly random, secret, and
 * used only once. They stand for the bytes that randombytes would give, in order. An sntrup key
 * may need more than one candidate for g: keypair calls randombytes again, while keypair_derand
 * stretches the first candidate's coins by SHA-512, as docs/sets.md specifies. The same goes for
 * nttru and its f.
 *
 * keypair_rng and enc_rng call rng(context, out, len) wherever keypair and enc call randombytes.
 * `context` may be null. A null `rng` counts as one that fails.
 *
 * keypair_seed and enc_seed take those bytes from SHAKE256(seed || 1 for keypair or 2 for enc ||
 * the set's name), in every version. `seed` has NTRU_M4_SEEDBYTES, which must be uniformly random
 * and secret. A seed of enc_seed must be used only once.
 *
 * self_test  Runs an exchange and a rejection from a fixed seed. Returns 0; or non-zero if any
 *            output differs from the known one. Stack: SELF_TEST_STACKBYTES. */
#define NTRU_M4_DECLARE_KEM(name)                                                                  \
    NTRU_M4_MUST_CHECK int name##_keypair(uint8_t *pk, uint8_t *sk);                               \
    NTRU_M4_MUST_CHECK int name##_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);                \
    NTRU_M4_MUST_CHECK int name##_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);          \
    NTRU_M4_MUST_CHECK int name##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);  \
    NTRU_M4_MUST_CHECK int name##_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,          \
                                             const uint8_t *coins);                                \
    NTRU_M4_MUST_CHECK int name##_keypair_rng(uint8_t *pk, uint8_t *sk, ntru_m4_rng *rng,          \
                                              void *context);                                      \
    NTRU_M4_MUST_CHECK int name##_enc_rng(uint8_t *ct, uint8_t *ss, const uint8_t *pk,             \
                                          ntru_m4_rng *rng, void *context);                        \
    NTRU_M4_MUST_CHECK int name##_keypair_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed);     \
    NTRU_M4_MUST_CHECK int name##_enc_seed(uint8_t *ct, uint8_t *ss, const uint8_t *pk,            \
                                           const uint8_t *seed);                                   \
    NTRU_M4_MUST_CHECK int name##_self_test(void);

/* A set, for choosing at run time. Each has a constant descriptor, as in ntruhps2048677_kem, with
 * the functions of its fastest implementation in the build. Where they choose at run time,
 * `implementation` names the one that runs on every CPU: on x86-64, "ref". */
typedef struct ntru_m4_kem {
    const char *name;           /* "ntruhps2048677" */
    const char *implementation; /* "kron" */
    size_t public_key_bytes, secret_key_bytes, ciphertext_bytes, shared_secret_bytes;
    size_t keypair_coin_bytes, enc_coin_bytes;
    NTRU_M4_MUST_CHECK int (*keypair)(uint8_t *pk, uint8_t *sk);
    NTRU_M4_MUST_CHECK int (*enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
    NTRU_M4_MUST_CHECK int (*dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
    NTRU_M4_MUST_CHECK int (*keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
    NTRU_M4_MUST_CHECK int (*enc_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                         const uint8_t *coins);
    NTRU_M4_MUST_CHECK int (*keypair_rng)(uint8_t *pk, uint8_t *sk, ntru_m4_rng *rng,
                                          void *context);
    NTRU_M4_MUST_CHECK int (*enc_rng)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, ntru_m4_rng *rng,
                                      void *context);
    NTRU_M4_MUST_CHECK int (*keypair_seed)(uint8_t *pk, uint8_t *sk, const uint8_t *seed);
    NTRU_M4_MUST_CHECK int (*enc_seed)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                       const uint8_t *seed);
    NTRU_M4_MUST_CHECK int (*self_test)(void);
} ntru_m4_kem;

/* Every set, then a null pointer. Using it links them all; a table of your own links only those
 * that it lists. An AVR has no KEM, so there it is empty. */
extern const ntru_m4_kem *const ntru_m4_kems[];

/* The set of exactly this name in a table that ends with a null pointer, or else null. */
NTRU_M4_MUST_CHECK const ntru_m4_kem *ntru_m4_find_kem(const ntru_m4_kem *const *table,
                                                       const char *name);

/* NTRU alone offers the encryption under its KEM. It is only CPA-secure: whoever can submit
 * ciphertexts and observe the results can recover the key. Use the KEM.
 *
 * `coins` are SAMPLEBYTES random bytes, and `sk` is the first DPKE_SECRETKEYBYTES of a KEM key.
 * `rm` holds the two packed ternary polynomials r and m, in DPKE_MESSAGEBYTES.
 *
 * dpke_keypair  Makes a key pair. Stack: KEYPAIR_STACKBYTES.
 * dpke_sample   Draws a valid `rm`. Stack: ENC_STACKBYTES.
 * dpke_enc      Encrypts `rm`, without checking that it is valid. Returns 0; or, if `pk` is blank,
 *               non-zero with `ct` zeroed. Stack: ENC_STACKBYTES.
 * dpke_dec      Returns 0; or, if no valid pair encrypts to `ct`, non-zero with `rm` zeroed.
 *               Stack: DEC_STACKBYTES. */
#define NTRU_M4_DECLARE_DPKE(name)                                                                 \
    void name##_dpke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins);                      \
    void name##_dpke_sample(uint8_t *rm, const uint8_t *coins);                                    \
    NTRU_M4_MUST_CHECK int name##_dpke_enc(uint8_t *ct, const uint8_t *rm, const uint8_t *pk);     \
    NTRU_M4_MUST_CHECK int name##_dpke_dec(uint8_t *rm, const uint8_t *ct, const uint8_t *sk);

/* NTRU's products in Z_q[x]/(x^n - 1), as the KEM runs them. Arrays are word-aligned and hold
 * PADDED_N coefficients; in the inputs, those from n on are zero. a and b lie in [0, q), and t in
 * {-1, 0, 1}. r lies in [0, q), and is zero from n on. Stack: DEC_STACKBYTES. */
#define NTRU_M4_DECLARE_PRODUCTS(name)                                                             \
    void name##_poly_mul(uint16_t *r, const uint16_t *a, const uint16_t *b);                       \
    void name##_poly_mul_ternary(uint16_t *r, const uint16_t *a, const int8_t *t);

/* On 64-bit CPUs, the name of the implementation that a set's functions call on this machine. */
#if NTRU_M4_IS_64_BIT
#define NTRU_M4_DECLARE_CHOICE(name) const char *name##_implementation(void);
#else
#define NTRU_M4_DECLARE_CHOICE(name)
#endif

/* What every set offers. Each of its implementations offers the KEM. */
#define NTRU_M4_DECLARE_KEM_SET(name)                                                              \
    NTRU_M4_DECLARE_KEM(name) NTRU_M4_DECLARE_CHOICE(name) extern const ntru_m4_kem name##_kem;

/* What an NTRU set offers, and what each of its implementations does. */
#define NTRU_M4_DECLARE_SET(name) NTRU_M4_DECLARE_KEM_SET(name) NTRU_M4_DECLARE_DPKE(name)
#define NTRU_M4_DECLARE_NTRU(name)                                                                 \
    NTRU_M4_DECLARE_KEM(name) NTRU_M4_DECLARE_DPKE(name) NTRU_M4_DECLARE_PRODUCTS(name)

#include "ntru_m4_encrypt.h"
#include "ntru_m4_sets.h"

#ifdef __cplusplus
}
#endif

#endif
