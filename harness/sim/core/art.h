/* SPDX-License-Identifier: MIT */
/* How long the core waits for flash, behind the ART accelerator (RM0090, section 3.5.2).
 * docs/simulator.md lists the rules. They are inline because they run for every instruction.
 * Times are in cycles, waits included. */
#ifndef ART_H
#define ART_H

#include "cache.h"

/* The fields of FLASH_ACR. */
enum {
    ACR_LATENCY = 7,
    ACR_PRFTEN = 1 << 8,
    ACR_ICEN = 1 << 9,
    ACR_DCEN = 1 << 10,
    ACR_ICRST = 1 << 11,
    ACR_DCRST = 1 << 12,
    ACR_AT_168_MHZ = ACR_PRFTEN | ACR_ICEN | ACR_DCEN | 5,
};

enum {
    CODE_WAYS = 64,
    DATA_WAYS = 8,
    LINE_WORDS = LINE_BYTES / 4,
    FETCH_LEAD = 3, /* The core fetches this many words, and so cycles, before it executes. */
    LOAD_LEAD = 2,  /* A load sends its address this many cycles before it ends. */
};

struct art {
    uint32_t control; /* as in FLASH_ACR */
    int64_t flash_free;
    struct {
        uint32_t line;
        int64_t ready;
    } fetch,    /* the last line that the core asked for, and when it can execute */
        buffer; /* the last line that was prefetched, and when it arrives */
    struct cache code, data;
};

static inline int64_t latest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline void art_configure(struct art *art, uint32_t control) {
    art->control = control;
    if ((control & (ACR_ICRST | ACR_ICEN)) == ACR_ICRST) { /* Only an idle cache can be reset. */
        cache_empty(&art->code, CODE_WAYS);
    }
    if ((control & (ACR_DCRST | ACR_DCEN)) == ACR_DCRST) {
        cache_empty(&art->data, DATA_WAYS);
    }
}

/* Forgets every line, and every read that is under way. */
static inline void art_empty(struct art *art, int64_t now) {
    art->flash_free = art->fetch.ready = now;
    art->fetch.line = art->buffer.line = 0;
    cache_empty(&art->code, CODE_WAYS);
    cache_empty(&art->data, DATA_WAYS);
}

/* Queues a read behind all earlier ones, and returns when its line arrives. */
static inline int64_t queue_read(struct art *art, int64_t asked) {
    art->flash_free = latest(art->flash_free, asked) + (art->control & ACR_LATENCY) + 1;
    return art->flash_free - 1;
}

/* The core has had a line since the time `since`, and `line` is the one after it. */
static inline void prefetch(struct art *art, uint32_t line, int64_t since) {
    bool cached = art->control & ACR_ICEN && cache_holds(&art->code, line);
    if (art->control & ACR_PRFTEN && !cached && line != art->buffer.line) {
        art->buffer.line = line;
        art->buffer.ready = queue_read(art, since);
    }
}

/* Fetches end in order, so even a cached line executes no sooner than a late one before it. */
static inline void ask_for_code(struct art *art, uint32_t line, int64_t asked) {
    bool cached = art->control & ACR_ICEN && cache_touch(&art->code, line);
    int64_t arrival = asked;
    if (!cached) {
        arrival = line == art->buffer.line ? art->buffer.ready : queue_read(art, asked);
    }
    art->fetch.line = line;
    if (arrival > asked) {
        art->fetch.ready = latest(art->fetch.ready, arrival + FETCH_LEAD);
    }
    prefetch(art, line + 1, latest(arrival, asked));
}

/* A branch has been taken, and but for the flash the first word at `target` would execute `now`. */
static inline void art_branch(struct art *art, uint32_t target, int64_t now) {
    ask_for_code(art, target / LINE_BYTES, now - FETCH_LEAD);
}

/* Each of these two returns the cycles to wait. */

/* The instruction whose last byte is at `end` is due to start `now`. */
static inline int64_t art_execute(struct art *art, uint32_t end, int64_t now) {
    uint32_t line = end / LINE_BYTES, word_ahead = end / 4 + FETCH_LEAD;
    if (line < art->fetch.line) {
        return 0; /* The core has this line, and has asked for the next. */
    }
    if (line > art->fetch.line) {
        art_branch(art, end, now); /* A run starts here, or a branch's target reaches this far. */
    }
    int64_t start = latest(now, art->fetch.ready);
    if (word_ahead / LINE_WORDS > line) {
        ask_for_code(art, line + 1, start - word_ahead % LINE_WORDS);
    }
    return start - now;
}

/* A load from flash is due to end `now`. */
static inline int64_t art_load(struct art *art, uint32_t address, int64_t now) {
    bool cached = art->control & ACR_DCEN && cache_touch(&art->data, address / LINE_BYTES);
    return cached ? 0 : queue_read(art, now - LOAD_LEAD) + LOAD_LEAD - now;
}

#endif
