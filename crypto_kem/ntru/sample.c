#include "sample.h"

#include "encode.h"
#include "ntru_m4.h"
#include "secret.h"

OWN_FRAME int sample_pair(digits *first, digits *second, const uint8_t *coins) {
    uint32_t words[COIN_WORDS];
    uint8_t *bytes = (uint8_t *)words;

    if (coins) {
        for (size_t i = 0; i < NTRU_SAMPLE_BYTES; i++) {
            bytes[i] = coins[i];
        }
    } else if (randombytes(bytes, NTRU_SAMPLE_BYTES)) {
        return -1;
    }

    sample_iid(first, bytes);
#if NTRU_HRSS
    sample_iid(second, bytes + NTRU_IID_BYTES);
#else
    sample_fixed(second, words + DIGIT_WORDS);
    finish_digits(second, 0);
#endif
    return 0;
}

void make_correlation_positive(digits *t) {
    int32_t sum = 0;
    for (size_t i = 0; i < NTRU_N - 1; i++) {
        sum += signed_digit(t->c[i]) * signed_digit(t->c[i + 1]);
    }
    const uint32_t flip = mask_if_nonzero((uint32_t)sum >> 31) & 3;
    for (size_t i = 0; i < NTRU_N - 1; i += 2) {
        const uint32_t nonzero = (t->c[i] + 1U) >> 1;
        t->c[i] ^= (uint8_t)(nonzero * flip);
    }
}
