/* Where an operation gets its random bytes. */
#ifndef NTRU_M4_RANDOMNESS_H
#define NTRU_M4_RANDOMNESS_H

#include <stddef.h>
#include <stdint.h>

#include "secret.h"
#include "unaligned.h"

/* A generator, or else a string of coins. Only the functions that name randombytes need it linked.
 */
typedef struct {
    int (*generator)(uint8_t *out, size_t len);
    const uint8_t *coins;
} randomness;

/* The next `len` bytes, at least 4. Returns non-zero if the generator fails. */
static inline int draw(randomness *source, uint8_t *out, size_t len) {
    if (source->generator) {
        return source->generator(out, len);
    }
    /* The last word may overlap the one before. opaque keeps this from becoming libc's memcpy. */
    for (size_t i = 0; i < len - 4; i += 4) {
        store_word(out + i, opaque(load_word(source->coins + i)));
    }
    store_word(out + len - 4, load_word(source->coins + len - 4));
    source->coins += len;
    return 0;
}

#endif
