/* SPDX-License-Identifier: MIT */
/* The stream behind both generators: H(Z || 0), H(Z || 1) and so on, where Z = H(seed). */
#ifndef NTRU_M4_EES_EXPAND_H
#define NTRU_M4_EES_EXPAND_H

#include "params.h"

/* A seed lies at the start of an area of SEED_AREA bytes, which is zero after it, and aligned as
 * coefficients are. The stream then keeps its state in the first STREAM_AREA of them. */
enum { SEED_AREA = 256, STREAM_AREA = 96 };

typedef struct {
    uint8_t *area;
    uint8_t unread; /* bytes of the last digest */
    uint16_t counter;
} stream;

/* The rest of the area, which the reader may use. */
static inline void *spare_room(const stream *source) {
    return source->area + STREAM_AREA;
}

/* The length of the seed may be secret, and `longest` is its public bound. */
void ntru_m4_ees_stream_open(stream *source, uint8_t *area, uint8_t len, uint8_t longest);

void ntru_m4_ees_stream_read(stream *source, uint8_t *out, uint8_t len);

#endif
