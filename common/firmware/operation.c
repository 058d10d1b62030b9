/* SPDX-License-Identifier: MIT */
#include "operation.h"

#include <string.h>

#include "common/hal/hal.h"
#include "crc16.h"
#include "random.h"

/* Outputs are filled with this byte before a call, so that an earlier answer cannot pass for a new
 * one. */
enum { UNWRITTEN = 0xC3 };

static uint16_t checksum(const buffer *b) {
    return crc16(CRC16_START, buffer_data(b), b->size);
}

static outcome measure(const operation *op, void *const *arguments) {
    outcome result = {0};
    const uint64_t random_before = random_cycles();
    hal_stack_paint();
    /* Two readings in a row show what a reading costs. */
    const uint64_t idle = hal_cycles();
    const uint64_t start = hal_cycles();
    result.returned = op->function(arguments);
    const uint64_t stop = hal_cycles();
    result.stack = hal_stack_used();
    result.random_cycles = random_cycles() - random_before;
    const uint64_t elapsed = stop - start, overhead = start - idle + result.random_cycles;
    result.cycles = elapsed > overhead ? elapsed - overhead : 0; /* a host's clock jitters */
    return result;
}

outcome operation_run(const operation *op) {
    const size_t count = op->outputs + op->inputs;
    void *arguments[MAX_ARGUMENTS] = {0};
    uint16_t checksums[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++) {
        const buffer *b = op->arguments[i];
        arguments[i] = buffer_data(b);
        buffer_set_guards(b);
        if (b->original)
            memcpy(arguments[i], buffer_data(b->original), b->size);
        else if (i < op->outputs)
            memset(arguments[i], UNWRITTEN, b->size);
        else
            checksums[i] = checksum(b);
    }

    outcome result = measure(op, arguments);

    for (size_t i = 0; i < count; i++) {
        if (!buffer_guards_intact(op->arguments[i]))
            result.overrun |= (uint8_t)(1U << i);
        if (i >= op->outputs && checksum(op->arguments[i]) != checksums[i])
            result.modified |= (uint8_t)(1U << i);
    }
    return result;
}
