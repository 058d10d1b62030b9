/* SPDX-License-Identifier: MIT */
/* A fully associative cache of flash lines, which evicts the one least recently used. Unrolled code
 * misses every few instructions, so neither a hit nor a miss may search. */
#ifndef CACHE_H
#define CACHE_H

#include <stdbool.h>
#include <stdint.h>

enum { LINE_BYTES = 16, FLASH_LINES = 1024 * 1024 / LINE_BYTES, MAX_WAYS = 64 };

/* A line is named by its address over LINE_BYTES. Line 0 holds vectors, if anything. */
struct cache {
    struct way {
        uint32_t line;
        uint8_t older, newer; /* The ways form a ring, in which the oldest follows the newest. */
    } ways[MAX_WAYS];
    uint8_t newest;
    uint8_t way_of[FLASH_LINES]; /* where each line was last put; it may have gone since */
};

static inline void cache_empty(struct cache *cache, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        cache->ways[i] =
            (struct way){0, (uint8_t)((i + size - 1) % size), (uint8_t)((i + 1) % size)};
    }
    cache->newest = 0;
}

static inline bool cache_holds(const struct cache *cache, uint32_t line) {
    return cache->ways[cache->way_of[line % FLASH_LINES]].line == line;
}

/* Makes `line` the newest, and returns whether the cache held it. */
static inline bool cache_touch(struct cache *cache, uint32_t line) {
    struct way *ways = cache->ways;
    uint8_t *way = &cache->way_of[line % FLASH_LINES];
    uint8_t newest = cache->newest, oldest = ways[newest].newer;
    bool held = ways[*way].line == line;
    if (!held) {
        *way = oldest;
    } else if (*way != newest && *way != oldest) {
        ways[ways[*way].older].newer = ways[*way].newer;
        ways[ways[*way].newer].older = ways[*way].older;
        ways[*way] = (struct way){line, newest, oldest};
        ways[newest].newer = ways[oldest].older = *way;
    }
    ways[*way].line = line;
    cache->newest = *way;
    return held;
}

#endif
