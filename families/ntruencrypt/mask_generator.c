/* SPDX-License-Identifier: MIT */
#include "mask_generator.h"

#include "kernels.h"
#include "libc.h"
#include "table.h"
#include "verdict.h"

enum { BATCH = 8, DIGITS = 5, LIMIT = 243 };

/* Every byte is written to the end of `kept`, but only a good one moves that end. */
OWN_FRAME static uint8_t gather(uint8_t *kept, uint8_t count, uint8_t wanted,
                                const uint8_t bytes[BATCH]) {
    for (size_t i = 0; i < BATCH; i++) {
        store_byte(kept, wanted + 1U, count, bytes[i]);
        count = (uint8_t)(count - (mask_if_below(bytes[i], LIMIT) & mask_if_below(count, wanted)));
    }
    return count;
}

OWN_FRAME void ntru_m4_ees_draw_mask(const ees_set *set, uint8_t *trits, uint8_t *area,
                                     const uint8_t *low_bits) {
    const uint8_t seed_len = (uint8_t)low_bits_bytes(set);
    stream source;
    memcpy(memset(area, 0, SEED_AREA), low_bits, seed_len);
    ntru_m4_ees_stream_open(&source, area, seed_len, seed_len);

    /* This is n / DIGITS rounded up, for any n below 2^14. */
    const uint8_t wanted = (uint8_t)((uint32_t)(set->n + DIGITS - 1U) * 13108 >> 16);
    uint8_t *const kept = spare_room(&source);
    uint8_t count = 0;
    uint16_t made = 0;
    do {
        uint8_t bytes[BATCH];
        ntru_m4_ees_stream_read(&source, bytes, BATCH);
        count = gather(kept, count, wanted, bytes);
        made += BATCH;
    } while (made < set->mask_draws || reveal(mask_if_below(count, wanted)));
    ntru_m4_ees_base_3(trits, kept, wanted);
}
