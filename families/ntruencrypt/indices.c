/* SPDX-License-Identifier: MIT */
#include "indices.h"

#include "bit_string.h"
#include "kernels.h"
#include "libc.h"
#include "verdict.h"

enum { BATCH = 8 };

static void begin(sieve *s, const ees_set *set, uint16_t *list, uint8_t *marks) {
    uint16_t end = 0;
    for (uint8_t i = 0; i < 3; i++)
        s->ends[i] = end = (uint16_t)(end + 2U * set->weights[i]);
    s->list = memset(list, 0, end * sizeof *list);
    s->marks = memset(marks, 0, set->n);
    s->n = s->top = s->limit = set->n;
    s->count = 0;
}

static void fill(sieve *s, const ees_set *set, stream *source) {
    const uint16_t range = (uint16_t)(1U << set->draw_bits);
    while (s->top < range / 2)
        s->top = (uint16_t)(2 * s->top);
    while (opaque_word(s->limit) + s->n <= range) /* no division, even of public values */
        s->limit = (uint16_t)(s->limit + s->n);

    /* SHA-256 runs below this frame, so buffers here would add to the deepest stack. */
    uint16_t *const draws = spare_room(source);
    uint8_t *const bytes = (uint8_t *)(draws + BATCH);
    uint16_t made = 0;
    do {
        ntru_m4_ees_stream_read(source, bytes, set->draw_bits);
        ntru_m4_ees_unpack(draws, bytes, BATCH, set->draw_bits);
        ntru_m4_ees_sift(s, draws, BATCH);
        made += BATCH;
    } while (made < set->index_draws || reveal(mask_if_below(s->count, s->ends[2])));
}

OWN_FRAME void ntru_m4_ees_draw_product(const ees_set *set, uint16_t *list, uint8_t *marks,
                                        stream *source) {
    sieve s;
    begin(&s, set, list, marks);
    fill(&s, set, source);
}

OWN_FRAME void ntru_m4_ees_draw_places(const ees_set *set, uint16_t *list, uint8_t *marks,
                                       stream *source, uint16_t count) {
    sieve s;
    begin(&s, set, list, marks);
    s.ends[0] = s.ends[1] = s.ends[2] = count;
    memset(list, 0, count * sizeof *list);
    fill(&s, set, source);
}

OWN_FRAME mask_word ntru_m4_ees_load_product(const ees_set *set, uint16_t *list, uint8_t *marks,
                                             const uint16_t *stored) {
    sieve s;
    begin(&s, set, list, marks);
    ntru_m4_ees_sift(&s, stored, (uint8_t)s.ends[2]);
    return mask_if_below(s.count, s.ends[2]);
}
