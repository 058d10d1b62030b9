/* SPDX-License-Identifier: MIT */
/* Follows Unicorn through its hooks, one instruction and one memory access at a time. */
#include "machine.h"

#include <stdlib.h>
#include <unicorn/unicorn.h>

#include "art.h"
#include "pipeline.h"
#include "shadow.h"

enum { MAX_DEVICES = 4 };

struct device {
    uint32_t base;
    device_access *access;
};

struct machine {
    uc_engine *unicorn;
    uc_hook instruction_hook, access_hook, bad_access_hook;
    csh capstone;
    struct state *state;
    struct flash flash;
    struct instruction *decoded; /* an entry for each halfword of flash */
    struct flow *flows;          /* likewise, but only with a shadow */
    struct tracker tracker;
    struct device devices[MAX_DEVICES];
    int device_count;
    struct pipeline pipeline;
    unsigned it_slots; /* left in the current IT block */
    uint32_t sp;       /* before the last instruction begun */
    uint32_t reach;    /* how far below that it has accessed the stack */
    bool stored_data;  /* whether it has stored anything but zero, where that may be a new depth */
    bool is_conditional; /* whether it is in an IT block */
    bool at_breakpoint;
    enum stop stop;
    bool has_wait_states;
    struct art art;
};

static void halt(struct machine *m, enum stop stop) {
    if (m->stop == STOP_NONE) {
        m->stop = stop;
    }
    uc_emu_stop(m->unicorn);
}

static uint32_t slot(const struct machine *m, uint32_t pc) {
    return (pc - m->flash.base) / 2;
}

static const struct instruction *instruction_at(struct machine *m, uint32_t pc) {
    struct instruction *insn = &m->decoded[slot(m, pc)];
    if (insn->size == 0) {
        *insn = instruction_decode(m->capstone, m->flash.bytes + (pc - m->flash.base));
    }
    return insn;
}

/* Shows the shadow the last instruction begun. */
static void track(struct machine *m, bool skipped) {
    uint32_t index = slot(m, m->state->pc);
    struct flow *flow = &m->flows[index];
    if (flow->kind == FLOW_UNDECODED) {
        *flow = flow_decode(m->flash.bytes + 2 * index);
    }
    track_instruction(&m->tracker, flow, index, skipped);
}

/* Books cycles to the last instruction begun. */
static void charge(struct machine *m, int cycles) {
    m->state->cycles += (uint64_t)cycles;
    m->flash.cycles[slot(m, m->state->pc)] += (uint64_t)cycles;
}

static int64_t now(const struct machine *m) {
    return (int64_t)(m->state->cycles + m->state->waits);
}

/* Books a wait for flash likewise. */
static void stall(struct machine *m, int64_t cycles) {
    if (cycles) {
        m->state->waits += (uint64_t)cycles;
        m->state->real_waits += m->has_wait_states ? (uint64_t)cycles : 0;
        m->flash.waits[slot(m, m->state->pc)] += (uint64_t)cycles;
    }
}

/* Each step is a bijection, so traces that differ in one address never collide. */
static void trace(uint64_t *digest, uint32_t address) {
    uint64_t product = (*digest ^ address) * UINT64_C(0x9e3779b97f4a7c15);
    *digest = product ^ product >> 32;
}

static inline void issue(struct machine *m, const struct instruction *insn, bool skipped) {
    struct state *state = m->state;
    state->pc = state->next_pc;
    state->next_pc += insn->size;
    state->instructions++;
    trace(&state->trace, state->pc);
    trace(&state->path, state->pc);
    stall(m, art_execute(&m->art, state->next_pc - 1, now(m)));
    charge(m, pipeline_issue(&m->pipeline, state->pc, insn));
    m->is_conditional = m->it_slots;
    m->it_slots = m->it_slots ? m->it_slots - 1 : insn->it_slots;
    if (m->flows) {
        track(m, skipped);
    }
}

/* Accounts for a gap before `pc`: instructions that an IT block skipped, of which Unicorn says
 * nothing, or else a taken branch. */
static void catch_up(struct machine *m, uint32_t pc) {
    struct state *state = m->state;
    while (m->it_slots && state->next_pc != pc) {
        uint8_t size = instruction_at(m, state->next_pc)->size;
        issue(m, &(struct instruction){.size = size, .cycles = 1}, true);
    }
    if (state->next_pc != pc) {
        if (pc == state->pc && m->pipeline.previous.direct) {
            halt(m, STOP_SPINNING);
        }
        if (state->branch_words < state->branch_room) {
            state->branches[state->branch_words++] = state->pc;
            state->branches[state->branch_words++] = pc;
        }
        uint8_t size = instruction_at(m, pc)->size;
        charge(m, pipeline_refill(&m->pipeline, pc, size));
        art_branch(&m->art, pc, now(m) - straddles_word(pc, size));
        state->next_pc = pc;
    }
}

/* A push stores before it moves sp, so an instruction's reach is judged once it has ended. */
static void note_sp(struct machine *m) {
    uint32_t sp = machine_get(m, 13);
    if (sp < m->state->lowest_sp) {
        m->state->lowest_sp = sp;
    }
    if (m->stored_data && sp < m->state->working_sp) {
        m->state->working_sp = sp;
    }
    if (m->reach && m->sp - m->reach < sp) {
        m->state->below_sp++;
    }
    if (m->flows && sp > m->sp) {
        track_sp(&m->tracker, m->sp, sp);
    }
    m->sp = sp;
    m->reach = 0;
    m->stored_data = false;
}

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *machine) {
    (void)unicorn, (void)size;
    struct machine *m = machine;
    uint32_t pc = (uint32_t)address;
    if (m->pipeline.previous.names_sp || m->reach || m->stored_data) {
        note_sp(m);
    }
    if (pc != m->state->next_pc) {
        catch_up(m, pc);
    }
    if (m->it_slots == 0) { /* Unicorn cannot stop inside an IT block */
        if (m->state->cycles >= m->state->deadline) {
            halt(m, STOP_PAUSED);
        } else if (m->flash.breakpoints[slot(m, pc)] && !m->at_breakpoint) {
            m->at_breakpoint = true;
            halt(m, STOP_BREAKPOINT);
        }
    }
    if (m->stop == STOP_NONE) {
        m->at_breakpoint = false;
        issue(m, instruction_at(m, pc), false);
        if (m->state->fpu_off && m->pipeline.previous.uses_fpu) {
            halt(m, STOP_NO_FPU);
        }
    }
}

/* Stands in for on_instruction once counting has stopped. A resumed run passes here again. */
static void on_breakpoint(uc_engine *unicorn, uint64_t address, uint32_t size, void *machine) {
    (void)unicorn, (void)size;
    struct machine *m = machine;
    m->at_breakpoint = !m->at_breakpoint;
    if (m->at_breakpoint) {
        m->state->next_pc = (uint32_t)address;
        halt(m, STOP_BREAKPOINT);
    }
}

static void fault(struct machine *m, enum stop stop, uint64_t address) {
    if (m->stop == STOP_NONE) {
        m->state->fault_address = (uint32_t)address;
    }
    halt(m, stop);
}

/* Before a memory hook or a fault, Unicorn 2.1.4 writes out the state of an IT block. Translated
 * code expects zero there and leaves it, so the block would apply again after the next branch. */
static void drop_stale_it_state(uc_engine *unicorn) {
    const uint32_t it_bits = 0x0600fc00;
    uint32_t status = 0;
    uc_reg_read(unicorn, UC_ARM_REG_CPSR, &status);
    if (status & it_bits) {
        status &= ~it_bits;
        uc_reg_write(unicorn, UC_ARM_REG_CPSR, &status);
    }
}

static void on_access(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size,
                      int64_t value, void *machine) {
    struct machine *m = machine;
    if (m->is_conditional) {
        drop_stale_it_state(unicorn);
    }
    m->stored_data |=
        type == UC_MEM_WRITE && value != 0 && (m->sp < m->state->working_sp || address < m->sp);
    trace(&m->state->trace, (uint32_t)address);
    if (m->flows) {
        track_access(&m->tracker, (uint32_t)address, (uint32_t)size);
    }
    uint32_t bottom = m->state->stack_bottom;
    if (bottom && address >= bottom && address < m->sp - m->reach) {
        m->reach = m->sp - (uint32_t)address;
    }
    if (address - m->flash.base < m->flash.size &&
        address - m->flash.ram_base >= m->flash.ram_size) {
        stall(m, art_load(&m->art, (uint32_t)address, now(m)));
    }
    if (address % 4 == 0) {
        return;
    }
    if (m->pipeline.previous.access == ACCESS_WORDS) {
        fault(m, STOP_UNALIGNED, address); /* Unicorn would let it pass */
    } else {
        charge(m, unaligned_penalty((uint32_t)address, (uint32_t)size));
    }
}

static bool on_bad_access(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size,
                          int64_t value, void *machine) {
    (void)unicorn, (void)size, (void)value;
    if (type == UC_MEM_READ_UNMAPPED || type == UC_MEM_READ_PROT) {
        fault(machine, STOP_BAD_READ, address);
    } else if (type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT) {
        fault(machine, STOP_BAD_WRITE, address);
    } else {
        fault(machine, STOP_BAD_FETCH, address);
    }
    return false;
}

static uint64_t on_device_read(uc_engine *unicorn, uint64_t offset, unsigned size, void *device) {
    (void)unicorn, (void)size;
    const struct device *d = device;
    return d->access(d->base + (uint32_t)offset, false, 0);
}

static void on_device_write(uc_engine *unicorn, uint64_t offset, unsigned size, uint64_t value,
                            void *device) {
    (void)unicorn, (void)size;
    const struct device *d = device;
    d->access(d->base + (uint32_t)offset, true, (uint32_t)value);
}

static bool add_hook(struct machine *m, uc_hook *hook, int type, void *callback) {
    return uc_hook_add(m->unicorn, hook, type, callback, m, 1, 0) == UC_ERR_OK; /* 1, 0: anywhere */
}

/* NOLINTBEGIN(*EnumCastOutOfRange): both libraries pass sets of flags as enums */
static bool start_unicorn(struct machine *m) {
    uint32_t rights = m->flash.ram_size ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_EXEC;
    /* UC_MODE_MCLASS would force a Cortex-M33. */
    return uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &m->unicorn) == UC_ERR_OK &&
           uc_ctl_set_cpu_model(m->unicorn, UC_CPU_ARM_CORTEX_M4) == UC_ERR_OK &&
           uc_mem_map_ptr(m->unicorn, m->flash.base, m->flash.size, rights, m->flash.bytes) ==
               UC_ERR_OK &&
           add_hook(m, &m->instruction_hook, UC_HOOK_CODE, on_instruction) &&
           add_hook(m, &m->access_hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access) &&
           add_hook(m, &m->bad_access_hook, UC_HOOK_MEM_INVALID, on_bad_access);
}

static bool start_capstone(struct machine *m) {
    return cs_open(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS, &m->capstone) == CS_ERR_OK &&
           cs_option(m->capstone, CS_OPT_DETAIL, CS_OPT_ON) == CS_ERR_OK;
}
/* NOLINTEND(*EnumCastOutOfRange) */

struct machine *machine_open(struct state *state, const struct flash *flash) {
    struct machine *m = malloc(sizeof *m);
    if (!m) {
        return NULL;
    }
    *m = (struct machine){.state = state, .flash = *flash};
    machine_configure_flash(m, 0);
    m->decoded = calloc(flash->size / 2, sizeof *m->decoded);
    if (!m->decoded || !start_unicorn(m) || !start_capstone(m)) {
        machine_close(m);
        return NULL;
    }
    return m;
}

void machine_close(struct machine *m) {
    if (m->unicorn) {
        uc_close(m->unicorn);
    }
    cs_close(&m->capstone);
    free(m->decoded);
    free(m->flows);
    free(m);
}

bool machine_map_ram(struct machine *m, uint32_t base, uint32_t size, uint8_t *bytes) {
    return uc_mem_map_ptr(m->unicorn, base, size, UC_PROT_READ | UC_PROT_WRITE, bytes) == UC_ERR_OK;
}

bool machine_map_device(struct machine *m, uint32_t base, uint32_t size, device_access *access) {
    if (m->device_count == MAX_DEVICES) {
        return false;
    }
    struct device *d = &m->devices[m->device_count++];
    *d = (struct device){base, access};
    return uc_mmio_map(m->unicorn, base, size, on_device_read, d, on_device_write, d) == UC_ERR_OK;
}

bool machine_attach_shadow(struct machine *m, struct shadow *shadow) {
    m->tracker = (struct tracker){.shadow = shadow};
    free(m->flows);
    m->flows = calloc(m->flash.size / 2, sizeof *m->flows);
    return m->flows;
}

bool machine_stop_counting(struct machine *m) {
    bool done = uc_hook_del(m->unicorn, m->instruction_hook) == UC_ERR_OK &&
                uc_hook_del(m->unicorn, m->access_hook) == UC_ERR_OK;
    for (uint32_t pc = m->flash.base; done && pc < m->flash.base + m->flash.size; pc += 2) {
        uc_hook hook;
        done = !m->flash.breakpoints[slot(m, pc)] ||
               uc_hook_add(m->unicorn, &hook, UC_HOOK_CODE, on_breakpoint, m, pc, pc) == UC_ERR_OK;
    }
    /* Unicorn drops deleted hooks only at the end of a run, so an empty one is made. */
    return done && uc_emu_start(m->unicorn, EXIT_ADDRESS | 1, EXIT_ADDRESS, 0, 0) == UC_ERR_OK;
}

void machine_configure_flash(struct machine *m, uint32_t acr) {
    m->has_wait_states = acr & ACR_LATENCY;
    art_configure(&m->art, m->has_wait_states ? acr : ACR_AT_168_MHZ);
}

void machine_empty_caches(struct machine *m) {
    art_empty(&m->art, now(m));
}

static int unicorn_register(int reg) {
    static const int special[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_APSR_NZCV};
    if (reg < 13) {
        return UC_ARM_REG_R0 + reg;
    }
    if (reg == 48) {
        return UC_ARM_REG_XPSR;
    }
    return reg < 16 ? special[reg - 13] : UC_ARM_REG_S0 + reg - 16;
}

uint32_t machine_get(struct machine *m, int reg) {
    uint32_t value = 0;
    uc_reg_read(m->unicorn, unicorn_register(reg), &value);
    return value;
}

void machine_set(struct machine *m, int reg, uint32_t value) {
    uc_reg_write(m->unicorn, unicorn_register(reg), &value);
}

void machine_jump(struct machine *m, uint32_t address) {
    m->state->pc = m->state->next_pc = address;
    m->pipeline = (struct pipeline){0};
    m->it_slots = m->tracker.it_state = 0;
    drop_stale_it_state(m->unicorn);
    m->at_breakpoint = false;
    machine_empty_caches(m);
}

enum stop machine_run(struct machine *m) {
    m->stop = STOP_NONE;
    note_sp(m); /* the caller may have set it */
    uc_err error = uc_emu_start(m->unicorn, m->state->next_pc | 1, EXIT_ADDRESS, 0, 0);
    if (m->stop != STOP_NONE) {
        return m->stop;
    }
    if (error != UC_ERR_OK) {
        return error == UC_ERR_INSN_INVALID ? STOP_UNDEFINED : STOP_EXCEPTION;
    }
    uint32_t pc = 0;
    uc_reg_read(m->unicorn, UC_ARM_REG_PC, &pc);
    return pc == EXIT_ADDRESS ? STOP_EXITED : STOP_ASLEEP;
}
