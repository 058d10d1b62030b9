/* The two ring products as ntru_m4.h offers them. Its arrays have the layout of poly and digits. */
#include "ntru_m4.h"
#include "ring.h"

void PUBLIC(poly_mul)(uint16_t *r, const uint16_t *a, const uint16_t *b) {
    poly *product = (poly *)r;

    *product = *(const poly *)b;
    mul_q(product, (const poly *)a);
}

void PUBLIC(poly_mul_ternary)(uint16_t *r, const uint16_t *a, const int8_t *t) {
    poly *product = (poly *)r;
    const digits *bytes = (const digits *)t;

    /* The byte -1 becomes the digit 2. */
    for (size_t i = 0; i < NTRU_PADDED_N / 4; i++) {
        const uint32_t low_bits = bytes->words[i] & EACH_BYTE(3);
        product->half[1].words[i] = low_bits - (low_bits >> 1 & EACH_BYTE(1));
    }
    mul_ternary(product, (const poly *)a, &product->half[1]);
}
