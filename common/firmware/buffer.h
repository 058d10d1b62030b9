/* SPDX-License-Identifier: MIT */
/* The library's arguments, each between two runs of guard bytes. */
#ifndef FIRMWARE_BUFFER_H
#define FIRMWARE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GUARD_BYTES = 32, MAX_MISALIGNMENT = 3 };

typedef struct buffer {
    const char *name;
    size_t size;
    bool aligned;                  /* the library may demand a word boundary */
    const struct buffer *original; /* an output that is worked on in place starts as this input */
    uint32_t *storage;
} buffer;

/* These initialise a buffer and reserve its storage. Use them at file scope only. */
#define STORAGE(size) ((uint32_t[((size) + 2 *GUARD_BYTES + MAX_MISALIGNMENT + 3) / 4]){0})
#define BYTES(name, size)                                                                          \
    { name, size, false, NULL, STORAGE(size) }
#define WORD_ALIGNED(name, size)                                                                   \
    { name, size, true, NULL, STORAGE(size) }
#define IN_PLACE(name, size, original)                                                             \
    { name, size, true, original, STORAGE(size) }

/* Moves every byte buffer to this distance from a word boundary. Their contents are lost. */
void buffers_misalign(size_t offset);

uint8_t *buffer_data(const buffer *b);
void buffer_set_guards(const buffer *b);
bool buffer_guards_intact(const buffer *b);

#endif
