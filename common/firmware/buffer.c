/* SPDX-License-Identifier: MIT */
#include "buffer.h"

static size_t misalignment;

void buffers_misalign(size_t offset) {
    misalignment = offset;
}

uint8_t *buffer_data(const buffer *b) {
    return (uint8_t *)b->storage + GUARD_BYTES + (b->aligned ? 0 : misalignment);
}

/* Neighbouring guard bytes differ, so that no stray fill can leave a guard as it was. */
static uint8_t guard_byte(size_t i) {
    return (uint8_t)(0x5B + i);
}

void buffer_set_guards(const buffer *b) {
    uint8_t *before = buffer_data(b) - GUARD_BYTES, *after = buffer_data(b) + b->size;
    for (size_t i = 0; i < GUARD_BYTES; i++)
        before[i] = after[i] = guard_byte(i);
}

bool buffer_guards_intact(const buffer *b) {
    const uint8_t *before = buffer_data(b) - GUARD_BYTES, *after = buffer_data(b) + b->size;
    for (size_t i = 0; i < GUARD_BYTES; i++)
        if (before[i] != guard_byte(i) || after[i] != guard_byte(i))
            return false;
    return true;
}
