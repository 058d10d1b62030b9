/* SPDX-License-Identifier: MIT */
/* keep_half and multiply_add_kept of ring.h. After its first layer, a transform's halves have
 * nothing to do with each other. */
#include "common/base/bytes.h"
#include "families/saber/ring.h"

#define HALF (SABER_N / 2)

/* transform_small and multiply_add, for half 0 or 1 alone. */
void PRIVATE(transform_half)(int32_t r[HALF], const small *s, size_t which);
void PRIVATE(multiply_add_half)(int32_t sum[HALF], const int32_t a[HALF], const int32_t s[HALF],
                                size_t which);

void keep_half(half_kept *r, const small *s) {
    copy_bytes(r->whole.nibbles, s->nibbles, sizeof *s);
    PRIVATE(transform_half)(r->half, s, 0);
}

void multiply_add_kept(poly *sum, poly *a, const half_kept *s) {
    PRIVATE(multiply_add_half)(sum->words, a->words, s->half, 0);
    PRIVATE(transform_half)(a->words, &s->whole, 1);
    PRIVATE(multiply_add_half)(sum->words + HALF, a->words + HALF, a->words, 1);
}
