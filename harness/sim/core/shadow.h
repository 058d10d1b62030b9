/* SPDX-License-Identifier: MIT */
/* Follows secrets through registers, flags and memory, and checks each byte that is accessed.
 * harness/sim/shadow.py mirrors this header. */
#ifndef SHADOW_H
#define SHADOW_H

#include "flow.h"

/* What is known of a byte of memory. One that is neither readable nor writable is out of bounds. */
enum label { LABEL_SECRET = 1, LABEL_READABLE = 2, LABEL_WRITABLE = 4 };

enum violation {
    SECRET_BRANCH = 1 << 0,
    SECRET_ADDRESS = 1 << 1,
    SECRET_CONDITION = 1 << 2,
    SECRET_DIVISION = 1 << 3,
    STRAY_READ = 1 << 4,
    STRAY_WRITE = 1 << 5,
    UNINITIALISED_READ = 1 << 6,
    UNKNOWN_INSTRUCTION = 1 << 7,
};

struct region {
    uint32_t base, size;
    uint8_t *labels;
};

/* The caller's, who may read and write it between runs. */
struct shadow {
    places secret;
    struct region stack, buffers, flash;
    uint8_t *violations; /* of the instruction at each halfword of flash */
};

/* How far the shadow has got in the program. */
struct tracker {
    struct shadow *shadow;
    const struct flow *flow; /* of the last instruction begun */
    uint8_t *violations;     /* likewise */
    places unmoved;          /* its registers that have yet to go to or from memory */
    places unmoved_next;
    uint8_t it_state;
};

/* These run for every instruction, so they are kept out of the dynamic symbol table. */
#pragma GCC visibility push(hidden)

/* Call it for the instructions that an IT block skips too. */
void track_instruction(struct tracker *tracker, const struct flow *flow, uint32_t slot,
                       bool skipped);
void track_access(struct tracker *tracker, uint32_t address, uint32_t size);
void track_sp(struct tracker *tracker, uint32_t before, uint32_t after);

#pragma GCC visibility pop

#endif
