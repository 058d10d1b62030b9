/* The two ring products as ntru_m4.h offers them. Its arrays have the layout of poly and digits. */
#include "ntru_m4.h"
#include "ring.h"

void PUBLIC(poly_mul)(uint16_t *r, const uint16_t *a, const uint16_t *b) {
    poly *product = (poly *)r;

    *product = *(const poly *)b;
    mul_q(product, (const poly *)a);
}

void PUBLIC(poly_mul_ternary)(uint16_t *r, const uint16_t *a, const int8_t *t) {
    mul_ternary((poly *)r, (const poly *)a, (const digits *)t);
}
