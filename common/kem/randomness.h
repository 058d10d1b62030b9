/* SPDX-License-Identifier: MIT */
/* Where an operation gets its random bytes. */
#ifndef NTRU_M4_RANDOMNESS_H
#define NTRU_M4_RANDOMNESS_H

#include <stddef.h>
#include <stdint.h>

#include "common/base/bytes.h"

/* A source is a generator or, if that is null, a string of coins. The generator is a pointer, so
 * that an image that has other sources links without randombytes. */
typedef struct {
    int (*generator)(void *context, uint8_t *out, size_t len);
    __extension__ union {
        void *context;
        const uint8_t *coins;
    };
} randomness;

/* Writes the source's next `len` bytes, at least 4. Returns non-zero if the generator fails. */
static inline int draw(randomness *source, uint8_t *out, size_t len) {
    if (source->generator) {
        return source->generator(source->context, out, len);
    }
    copy_bytes(out, source->coins, len);
    source->coins += len;
    return 0;
}

#endif
