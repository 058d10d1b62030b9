/* SPDX-License-Identifier: MIT */
#include "call.h"

#include <string.h>

#include "operation.h"
#include "random.h"

/* The payload begins with these bytes. The inputs follow. */
enum { OPERATION, MISALIGNMENT, HOST_RANDOMNESS, FIRST_INPUT };

static bool host_lost;

/* Each request goes to the host as it comes, since NIST's generator depends on their sizes. */
static int ask_host(uint8_t *out, size_t len) {
    if (host_lost)
        return -1;
    link_begin(FRAME_NEED_RANDOM);
    link_put_integer(len, 4);
    link_end();
    const frame reply = link_receive();
    /* An empty reply plays a generator that has failed. */
    host_lost = reply.kind != FRAME_RANDOM || (reply.len != len && reply.len != 0);
    if (host_lost || reply.len != len)
        return -1;
    memcpy(out, reply.payload, len);
    return 0;
}

static const operation *find_operation(size_t index) {
    for (size_t i = 0; i < index; i++)
        if (!operations[i])
            return NULL;
    return operations[index];
}

static bool load_inputs(const operation *op, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < op->inputs; i++) {
        const buffer *input = op->arguments[op->outputs + i];
        if (len < input->size)
            return false;
        memcpy(buffer_data(input), bytes, input->size);
        bytes += input->size;
        len -= input->size;
    }
    return len == 0;
}

static void send_result(const operation *op, const outcome *result) {
    link_begin(FRAME_RESULT);
    link_put_integer((uint32_t)result->returned, 4);
    link_put_integer(result->overrun, 1);
    link_put_integer(result->modified, 1);
    link_put_integer(result->cycles, 8);
    link_put_integer(result->random_cycles, 8);
    link_put_integer(result->stack, 4);
    for (size_t i = 0; i < op->outputs; i++)
        link_put(buffer_data(op->arguments[i]), op->arguments[i]->size);
    link_end();
}

const char *serve_call(frame request) {
    if (request.len < FIRST_INPUT)
        return "the call is too short";
    const operation *op = find_operation(request.payload[OPERATION]);
    if (!op)
        return "no such operation";
    if (request.payload[MISALIGNMENT] > MAX_MISALIGNMENT)
        return "the misalignment is too large";
    if (request.payload[HOST_RANDOMNESS] > 1)
        return "no such source of randomness";
    buffers_misalign(request.payload[MISALIGNMENT]);
    if (!load_inputs(op, request.payload + FIRST_INPUT, request.len - FIRST_INPUT))
        return "the inputs have the wrong length";

    host_lost = false;
    random_use(request.payload[HOST_RANDOMNESS] ? ask_host : NULL);
    const outcome result = operation_run(op);
    random_use(NULL);
    if (host_lost)
        return "the random bytes did not arrive";
    send_result(op, &result);
    return NULL;
}
