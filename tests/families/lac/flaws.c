/* SPDX-License-Identifier: MIT */
/* Mistakes that honest inputs would hardly ever show. */
#include "families/lac/bch.h"
#include "families/lac/coefficients.h"
#include "families/lac/ring.h"
#include "families/lac/shuffle.h"
#include "tests/families/flaw.h"

WRAP(bch_decode);
WRAP(reveal_codeword);
WRAP(mul_small);
WRAP(small_from_positions);

/* Corrects one error too few. */
void FLAWED(bch_decode)(uint8_t message[LAC_MESSAGE_BYTES],
                        const uint8_t received[LAC_CODE_BYTES]) {
    uint8_t codeword[LAC_CODE_BYTES];
    int errors = 0;
    REAL(bch_decode)(message, received);
    bch_encode(codeword, message);
    for (size_t i = 0; i < LAC_CODE_BYTES; i++)
        errors += __builtin_popcount(codeword[i] ^ received[i]);
    if (chosen("bch_decode") && errors == LAC_ERRORS)
        memcpy(message, received, LAC_MESSAGE_BYTES);
}

/* Is off by one in the middle of a top's range. */
void FLAWED(reveal_codeword)(uint8_t *codeword, const uint8_t *shared, const uint8_t *tops) {
    uint8_t moved[LAC_N];
    for (size_t i = 0; i < LAC_N; i++)
        moved[i] = (uint8_t)((shared[i] + 1) % LAC_Q);
    REAL(reveal_codeword)(codeword, chosen("reveal_codeword") ? moved : shared, tops);
}

/* Clamps a byte above 250, where it should reduce it. */
void FLAWED(mul_small)(uint8_t *r, const uint8_t *a, const small *s) {
    uint8_t clamped[LAC_N];
    for (size_t i = 0; i < LAC_N; i++)
        clamped[i] = a[i] < LAC_Q ? a[i] : LAC_Q - 1;
    REAL(mul_small)(r, chosen("mul_small") ? clamped : a, s);
}

/* Gives up at a position of n or more. */
void FLAWED(small_from_positions)(small *s, const uint8_t *positions) {
    REAL(small_from_positions)(s, positions);
    for (size_t i = 1; i < (size_t)LAC_POSITION_BYTES; i += 2)
        if (chosen("small_from_positions") && positions[i] >= LAC_N / 256)
            memset(s, 0, sizeof *s);
}
