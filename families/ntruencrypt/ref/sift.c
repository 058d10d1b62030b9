/* SPDX-License-Identifier: MIT */
/* Rejection sampling of distinct places. Each draw passes over the whole list, and needs no marks.
 */
#include "common/base/mask.h"
#include "common/base/secret.h"
#include "families/ntruencrypt/kernels.h"

/* Writes the place to every free entry of the list. Returns a mask that is set if the polynomial
 * whose turn it is lacks that place. */
static mask_word offer(const sieve *s, mask_word count, mask_word place) {
    uint16_t *const list = s->list;
    mask_word is_new = 0, i = 0;
    for (size_t number = 0; number < 3; number++) {
        const mask_word end = s->ends[number];
        const mask_word has_turn = mask_if_below(count, end) & ~mask_if_below(count, i);
        mask_word repeats = 0;
        for (; i < end; i++) {
            const mask_word is_filled = mask_if_below(opaque_word(i), count);
            repeats |= is_filled & mask_if_equal(list[i], place);
            list[i] = (uint16_t)choose(is_filled, list[i], place);
        }
        is_new |= has_turn & ~repeats;
    }
    return is_new;
}

OWN_FRAME void ntru_m4_ees_sift(sieve *s, const uint16_t *draws, uint8_t len) {
    mask_word count = s->count;
    for (; len > 0; len--) {
        mask_word place = *draws++;
        const mask_word is_in_range = mask_if_below(place, s->limit);
        for (mask_word step = s->top; step >= s->n; step /= 2)
            place -= step & ~mask_if_below(place, step);
        count -= is_in_range & offer(s, count, place);
    }
    s->count = (uint16_t)count;
}
