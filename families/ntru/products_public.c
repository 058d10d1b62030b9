/* SPDX-License-Identifier: MIT */
/* The two ring products as ntru_m4.h offers them. Its arrays have the layout of poly and digits. */
#include "common/base/wipe.h"
#include "ntru_m4.h"
#include "ring.h"

static OWN_FRAME void general_product(poly *r, const poly *a, const poly *b) {
    *r = *b;
    mul_q(r, a);
}

void PUBLIC(poly_mul)(uint16_t *r, const uint16_t *a, const uint16_t *b) {
    general_product((poly *)r, (const poly *)a, (const poly *)b);
    WIPE_AFTER(general_product, DEC);
}

void PUBLIC(poly_mul_ternary)(uint16_t *r, const uint16_t *a, const int8_t *t) {
    mul_ternary((poly *)r, (const poly *)a, (const digits *)t);
    WIPE_AFTER(mul_ternary, DEC);
}
