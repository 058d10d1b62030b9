/* SPDX-License-Identifier: MIT */
/* For test_kernels.py, whose calls cannot overlap buffers, nest pointers or reach a
 * static function. */
#include "families/ntruencrypt/kernels.h"
#include "table.h"

void ntru_m4_ees_lift_in_place(uint16_t *product, uint16_t *e, uint16_t n) {
    ntru_m4_ees_lift((uint8_t *)product, e, product, n);
}

/* `fields` are the sieve's numbers, in their order. */
void ntru_m4_ees_sift_fields(uint16_t fields[7], uint16_t *list, uint8_t *marks,
                             const uint16_t *draws, uint8_t len) {
    sieve s = {.count = fields[0],
               .list = list,
               .marks = marks,
               .n = fields[1],
               .top = fields[2],
               .limit = fields[3],
               .ends = {fields[4], fields[5], fields[6]}};
    ntru_m4_ees_sift(&s, draws, len);
    fields[0] = s.count;
}

uint8_t ntru_m4_ees_load_byte(const uint8_t *table, size_t size, const uint16_t *index) {
    return load_byte(table, size, *index);
}

void ntru_m4_ees_store_byte(uint8_t *table, size_t size, const uint16_t *index, uint8_t value) {
    store_byte(table, size, *index, value);
}

void ntru_m4_ees_store_word(uint16_t *table, size_t size, const uint16_t *index, uint16_t value) {
    store_word(table, size, *index, value);
}
