/* SPDX-License-Identifier: MIT */
#include "shadow.h"

#include <stddef.h>

static void report(struct tracker *t, enum violation violation) {
    *t->violations |= (uint8_t)violation;
}

static places mark(places secret, places which, bool is_secret) {
    return is_secret ? secret | which : secret & ~which;
}

/* Returns the flags on which the instruction depends, and steps through the IT block. */
static places advance_it(struct tracker *t) {
    unsigned state = t->it_state;
    t->it_state = (uint8_t)(state & 7 ? (state & 0xe0) | (state << 1 & 0x1f) : 0);
    return flow_condition(state >> 4);
}

/* Whether it ran or not, its results now tell which. Only work on registers takes the same time
 * either way. */
static void depend_on_secret_condition(struct tracker *t, const struct flow *flow) {
    if (flow->kind == FLOW_BRANCH || flow->moved & PLACE(PLACE_PC)) {
        report(t, SECRET_BRANCH);
    } else if (flow->kind == FLOW_DIVIDE) {
        report(t, SECRET_DIVISION);
    } else if (flow->kind == FLOW_UNKNOWN) {
        report(t, UNKNOWN_INSTRUCTION);
    } else if (flow->kind != FLOW_COMPUTE) {
        report(t, SECRET_CONDITION);
    }
    t->shadow->secret |= flow->main.to | flow->second.to | flow->sticky;
}

static void execute(struct tracker *t, const struct flow *flow, bool in_it) {
    places before = t->shadow->secret;
    bool secret_input = before & flow->main.from;
    places after = mark(before, flow->main.to | (in_it ? 0 : flow->outside_it), secret_input);
    after = mark(after, flow->second.to, before & flow->second.from);
    t->shadow->secret = after | (secret_input ? flow->sticky : 0);
    t->unmoved = flow->moved;
    t->unmoved_next = flow->moved_next;

    if (before & flow->address) {
        report(t, SECRET_ADDRESS);
    } else if (flow->kind == FLOW_UNKNOWN) {
        report(t, UNKNOWN_INSTRUCTION);
    } else if (flow->kind == FLOW_BRANCH && secret_input) {
        report(t, SECRET_BRANCH);
    } else if (flow->kind == FLOW_DIVIDE && secret_input) {
        report(t, SECRET_DIVISION);
    }
}

void track_instruction(struct tracker *t, const struct flow *flow, uint32_t slot, bool skipped) {
    t->flow = flow;
    t->violations = &t->shadow->violations[slot];
    if (!t->it_state) {
        t->it_state = flow->it_state;
        execute(t, flow, false);
        return;
    }
    bool secret_condition = t->shadow->secret & advance_it(t);
    if (!skipped) {
        execute(t, flow, true);
    }
    if (secret_condition) {
        depend_on_secret_condition(t, flow);
    }
}

static uint8_t *within(const struct region *region, uint32_t address, uint32_t size) {
    uint32_t offset = address - region->base;
    return offset <= region->size - size ? region->labels + offset : NULL;
}

static uint8_t *labels_at(const struct shadow *shadow, uint32_t address, uint32_t size) {
    uint8_t *labels = within(&shadow->stack, address, size);
    labels = labels ? labels : within(&shadow->buffers, address, size);
    return labels ? labels : within(&shadow->flash, address, size);
}

static void load(struct tracker *t, places to, const uint8_t *labels, uint32_t size) {
    bool secret = false;
    for (uint32_t i = 0; i < size; i++) {
        secret |= labels[i] & LABEL_SECRET;
        if (!(labels[i] & (LABEL_READABLE | LABEL_WRITABLE))) {
            report(t, STRAY_READ);
        } else if (!(labels[i] & LABEL_READABLE) && !t->flow->pops) { /* a pop may drop padding */
            report(t, UNINITIALISED_READ);
        }
    }
    if (to != PLACE(PLACE_PC)) {
        t->shadow->secret = mark(t->shadow->secret, to, secret);
    } else if (secret) {
        report(t, SECRET_BRANCH);
    }
}

static void store(struct tracker *t, places from, uint8_t *labels, uint32_t size) {
    uint8_t label = LABEL_READABLE | LABEL_WRITABLE | (t->shadow->secret & from ? LABEL_SECRET : 0);
    for (uint32_t i = 0; i < size; i++) {
        if (labels[i] & LABEL_WRITABLE) {
            labels[i] = label;
        } else {
            report(t, STRAY_WRITE);
        }
    }
}

/* Moves the instruction's next register. */
static void move(struct tracker *t, uint32_t address, uint32_t size) {
    places next = PLACE(__builtin_ctzll(t->unmoved));
    t->unmoved &= ~next;
    if (!t->unmoved) {
        t->unmoved = t->unmoved_next;
        t->unmoved_next = 0;
    }
    bool loads = t->flow->kind == FLOW_LOAD;
    uint8_t *labels = labels_at(t->shadow, address, size);
    if (!labels) {
        report(t, loads ? STRAY_READ : STRAY_WRITE);
    } else if (loads) {
        load(t, next, labels, size);
    } else {
        store(t, next, labels, size);
    }
}

/* A d register comes as one access. One that crosses a page of Unicorn's is followed by the
 * aligned words that cover it, which the program did not ask for: no register is left for them. */
void track_access(struct tracker *t, uint32_t address, uint32_t size) {
    for (uint32_t done = 0; done < size && t->unmoved; done += 4) {
        move(t, address + done, size < 4 ? size : 4);
    }
}

/* What is freed must be written again before it is read, but keeps its secrets until then. */
void track_sp(struct tracker *t, uint32_t before, uint32_t after) {
    const struct region *stack = &t->shadow->stack;
    uint32_t end = after - stack->base < stack->size ? after - stack->base : stack->size;
    uint8_t *labels = stack->labels;
    for (uint32_t i = before - stack->base; i < end; i++) {
        labels[i] &= (uint8_t)~LABEL_READABLE;
    }
}
