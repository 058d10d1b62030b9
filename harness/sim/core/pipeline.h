/* SPDX-License-Identifier: MIT */
/* The timing rules that depend on an instruction's neighbours and addresses. docs/simulator.md
 * lists them with their sources. They are inline because they run for every instruction. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "instruction.h"

struct pipeline {
    struct instruction previous;
    bool fetch_exposed;  /* a multi-cycle instruction has run since the last fetch stall */
    unsigned straddlers; /* how many in a row have straddled a word since then */
};

static inline bool straddles_word(uint32_t pc, uint8_t size) {
    return pc % 4 + size > 4;
}

/* Single loads and stores overlap with a load before them; a late address delays any access. */
static inline int memory_overlap(const struct instruction *previous,
                                 const struct instruction *insn) {
    bool address_late = insn->address_inputs & previous->late_outputs;
    if (previous->access == ACCESS_LOAD) {
        bool single = insn->access == ACCESS_LOAD || insn->access == ACCESS_STORE;
        return single && !address_late ? -1 : 0;
    }
    bool store_pending = previous->access == ACCESS_STORE && previous->cycles == 1;
    return address_late + (store_pending && insn->access == ACCESS_LOAD);
}

/* The third straddling instruction in a row after a multi-cycle one waits for its second half. */
static inline int fetch_stall(struct pipeline *pipeline, uint32_t pc,
                              const struct instruction *insn) {
    pipeline->straddlers = straddles_word(pc, insn->size) ? pipeline->straddlers + 1 : 0;
    bool stalls = pipeline->fetch_exposed && pipeline->straddlers == 3;
    if (stalls || !pipeline->fetch_exposed) {
        pipeline->fetch_exposed = insn->cycles > 1;
        pipeline->straddlers = 0;
    }
    return stalls;
}

/* Each of these three returns cycles. */

static inline int pipeline_issue(struct pipeline *pipeline, uint32_t pc,
                                 const struct instruction *insn) {
    int cycles =
        insn->cycles + memory_overlap(&pipeline->previous, insn) + fetch_stall(pipeline, pc, insn);
    pipeline->previous = *insn;
    return cycles;
}

/* The previous instruction has branched to `target`. Nothing overlaps across the refill. */
static inline int pipeline_refill(struct pipeline *pipeline, uint32_t target, uint8_t size) {
    int cycles = (pipeline->previous.direct ? 1 : 2) + straddles_word(target, size);
    pipeline->previous = (struct instruction){0};
    return cycles;
}

/* The bus splits an unaligned access into aligned halfwords and bytes. */
static inline int unaligned_penalty(uint32_t address, uint32_t size) {
    if (address & (size - 1)) {
        return size == 4 && address & 1 ? 2 : 1;
    }
    return 0;
}

#endif
