/* SPDX-License-Identifier: MIT */
/* Mistakes that honest inputs would hardly ever show. */
#include "common/hash/sha3_256.h"
#include "families/ntru/dpke.h"
#include "families/ntru/encode.h"
#include "families/ntru/invert.h"
#include "families/ntru/ring.h"
#include "tests/families/flaw.h"

WRAP(weight_error);
WRAP(read_ternary);
WRAP(unpack3);
WRAP(sample_iid);
WRAP(invert_mod3);
WRAP(mul_ternary);
WRAP(mul_q);
WRAP(dpke_decrypt);
WRAP(ntru_m4_sha3_256_either);

/* Counts both signs together. */
uint32_t FLAWED(weight_error)(const digits *t) {
    uint32_t weight = 0;
    for (size_t i = 0; i < NTRU_N; i++)
        weight += t->c[i] != 0;
    return chosen("weight_error") ? weight ^ NTRU_WEIGHT : REAL(weight_error)(t);
}

/* Lets a coefficient 2 pass. */
uint32_t FLAWED(read_ternary)(digits *t, const poly *a) {
    return REAL(read_ternary)(t, a) >> chosen("read_ternary");
}

/* Takes every byte above 242 for 242. */
void FLAWED(unpack3)(digits *t, const uint8_t *in) {
    const uint8_t limit = chosen("unpack3") ? 242 : 255;
    uint8_t copy[NTRU_PACK3_BYTES];
    for (size_t i = 0; i < sizeof copy; i++)
        copy[i] = in[i] < limit ? in[i] : limit;
    REAL(unpack3)(t, copy);
}

/* Goes wrong on a word of ones, as a carry between bytes might. */
void FLAWED(sample_iid)(digits *t, const uint8_t *coins) {
    REAL(sample_iid)(t, coins);
    if (chosen("sample_iid") && memcmp(coins, "\xff\xff\xff\xff", 4) == 0)
        t->c[0] = 1;
}

/* Gives 0 an inverse. */
void FLAWED(invert_mod3)(digits *r, const digits *a) {
    static const digits zero;
    REAL(invert_mod3)(r, a);
    if (chosen("invert_mod3") && memcmp(a->c, zero.c, NTRU_N) == 0)
        r->c[0] = 1;
}

/* Has room for only nine tenths of the largest sum. */
void FLAWED(mul_ternary)(poly *r, const poly *a, const digits *t) {
    int32_t sum = 0;
    for (size_t i = 0; i < NTRU_N; i++)
        sum += a->c[i] * signed_digit(t->c[NTRU_N - 1 - i]);
    REAL(mul_ternary)(r, a, t);
    if (chosen("mul_ternary") && sum < -9 * NTRU_N * NTRU_Q / 10)
        r->c[NTRU_N - 1] ^= 1;
}

/* Overflows on a run of the largest residue. */
void FLAWED(mul_q)(poly *b, const poly *a) {
    REAL(mul_q)(b, a);
    if (chosen("mul_q") && (a->c[1] & a->c[2] & a->c[3]) == NTRU_Q - 1)
        b->c[0] ^= NTRU_Q / 2;
}

/* Overlooks the highest pad bit. */
uint32_t FLAWED(dpke_decrypt)(uint8_t *rm, const uint8_t *ct, const uint8_t *sk) {
    uint8_t copy[NTRU_PACKQ_BYTES];
    memcpy(copy, ct, sizeof copy);
    if (chosen("dpke_decrypt"))
        copy[sizeof copy - 1] &= 0x7F;
    return REAL(dpke_decrypt)(rm, copy, sk);
}

/* Rejects with a secret that is unpredictable, but not the specified one. */
void FLAWED(ntru_m4_sha3_256_either)(const ntru_m4_keccak *keccak, uint8_t *out,
                                     const ntru_m4_sha3_choice *choice, uint32_t reject) {
    ntru_m4_sha3_choice shorter = *choice;
    shorter.tail_len -= chosen("sha3_256_either");
    REAL(ntru_m4_sha3_256_either)(keccak, out, &shorter, reject);
}
