/* SPDX-License-Identifier: MIT */
/* Seeds, and the uniform polynomial, from the key stream of AES-256. */
#include "expand.h"

#include "common/base/unaligned.h"
#include "common/hash/aes256_ctr.h"

static const uint8_t first_counter[16] = {0};

/* Lays words of the stream out as its bytes. */
static inline void to_stream_order(uint32_t *words, size_t count) {
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < count; i++) {
        words[i] = __builtin_bswap32(words[i]);
    }
}

void split_seed(three_seeds *seeds, const uint8_t *seed) {
    IMPL_AES(seeds->words, sizeof *seeds / 16, seed, first_counter);
    to_stream_order(seeds->words, sizeof *seeds / 4);
}

/* Bytes to replace those above 250: a chain of digests, each cut to the length of a message. */
typedef struct {
    uint8_t digest[LAC_HASH_BYTES];
    size_t used;
} spares;

static uint8_t next_spare(spares *from) {
    if (from->used == LAC_MESSAGE_BYTES) {
        hash(from->digest, from->digest, LAC_MESSAGE_BYTES, NULL, 0);
        from->used = 0;
    }
    return from->digest[from->used++];
}

static OWN_FRAME void replace_large(uint8_t *four, spares *from) {
    for (size_t i = 0; i < 4; i++) {
        while (four[i] >= LAC_Q) {
            four[i] = next_spare(from);
        }
    }
}

OWN_FRAME void expand_uniform(uint8_t *a, const uint8_t *seed) {
    poly stream;
    spares spare;

    ntru_m4_declassify(seed, LAC_SEED_BYTES);
    IMPL_AES_PUBLIC(stream.words, LAC_N / 16, seed, first_counter);
    to_stream_order(stream.words, LAC_N / 4);
    hash(spare.digest, seed, LAC_SEED_BYTES, NULL, 0);
    spare.used = 0;
    for (size_t i = 0; i < LAC_N / 4; i++) {
        const uint32_t four = stream.words[i];
        store_word(a + 4 * i, four);
        /* A byte is above 250 if its top bit is set, and adding 5 to its other bits carries. */
        if (((four & 0x7f7f7f7f) + 0x05050505) & four & 0x80808080) {
            replace_large(a + 4 * i, &spare);
        }
    }
}
