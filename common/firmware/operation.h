/* SPDX-License-Identifier: MIT */
/* A library function, described well enough to be called, watched and measured. */
#ifndef FIRMWARE_OPERATION_H
#define FIRMWARE_OPERATION_H

#include "buffer.h"

enum { MAX_ARGUMENTS = 3 };

/* Throughout the library, outputs come before inputs. */
typedef struct {
    const char *name;
    int (*function)(void *const *arguments);
    size_t outputs, inputs;
    const buffer *arguments[MAX_ARGUMENTS];
} operation;

typedef struct {
    int returned;
    uint8_t overrun;  /* bit i: a guard of argument i changed */
    uint8_t modified; /* bit i: argument i is an input, and changed */
    uint64_t cycles;  /* without random_cycles */
    uint64_t random_cycles;
    size_t stack;
} outcome;

/* Runs an operation on what its input buffers hold. */
outcome operation_run(const operation *op);

/* Each family's operations.c defines this list. An operation comes after those that make its
 * inputs, and NULL comes last. */
extern const operation *const operations[];

#endif
