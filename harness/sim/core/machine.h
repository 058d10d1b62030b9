/* SPDX-License-Identifier: MIT */
/* A Cortex-M4 that counts cycles: Unicorn executes, and pipeline.h and art.h price what it does.
 * harness/sim/native.py mirrors this header. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdbool.h>
#include <stdint.h>

enum stop {
    STOP_NONE,
    STOP_PAUSED,     /* at the deadline; this and the next can be resumed */
    STOP_BREAKPOINT, /* before the instruction at next_pc */
    STOP_EXITED,     /* by a jump to EXIT_ADDRESS */
    STOP_SPINNING,   /* an instruction branched to itself */
    STOP_ASLEEP,
    STOP_UNALIGNED, /* this and the next three set fault_address */
    STOP_BAD_READ,
    STOP_BAD_WRITE,
    STOP_BAD_FETCH,
    STOP_UNDEFINED,
    STOP_NO_FPU,
    STOP_EXCEPTION,
};

enum { EXIT_ADDRESS = 0x1ff00000 }; /* reserved on the chip, so no program means to go there */

/* Shared with the caller, who may read and write it between runs and from a device. */
struct state {
    uint64_t cycles;     /* as if flash had no wait states */
    uint64_t waits;      /* for flash, on top of those; see machine_configure_flash */
    uint64_t real_waits; /* the part of them that FLASH_ACR asked for */
    uint64_t instructions;
    uint64_t deadline; /* pause once cycles reaches this */
    uint64_t trace;    /* digest of every fetch and data address */
    uint64_t path;     /* digest of the fetches alone */
    uint32_t pc;       /* of the last instruction begun */
    uint32_t next_pc;  /* where a run starts */
    uint32_t lowest_sp, fault_address;
    uint32_t working_sp;   /* the lowest that sp was while anything but zero was stored */
    uint32_t stack_bottom; /* or 0, to leave the next uncounted */
    uint32_t below_sp; /* instructions so far that accessed memory between stack_bottom and sp */
    bool fpu_off;      /* Unicorn itself ignores CPACR */

    /* The source and target of each taken branch are added here, for as long as there is room. */
    uint32_t *branches;
    uint32_t branch_words, branch_room;
};

/* The code, which must not change, with three arrays that have an entry for each halfword of it. */
struct flash {
    uint32_t base, size;
    uint8_t *bytes;
    uint64_t *cycles, *waits; /* spent so far by the instruction there */
    bool *breakpoints;
    uint32_t ram_base, ram_size; /* variables among the code, which never wait for flash */
};

/* Serves an access to a peripheral register, and returns the value if it is a read. */
typedef uint32_t device_access(uint32_t address, bool write, uint32_t value);

struct machine;
struct shadow;

/* All memory that these are given stays the caller's, and must outlive the machine. */
struct machine *machine_open(struct state *state, const struct flash *flash);
void machine_close(struct machine *machine);
bool machine_map_ram(struct machine *machine, uint32_t base, uint32_t size, uint8_t *bytes);
bool machine_map_device(struct machine *machine, uint32_t base, uint32_t size,
                        device_access *access);

/* Keeps `shadow` up to date from now on, which slows the machine. */
bool machine_attach_shadow(struct machine *machine, struct shadow *shadow);

/* Makes the machine many times faster. It then heeds only bad addresses and the breakpoints that
 * are already set: it counts nothing, has no deadline, and allows any alignment. */
bool machine_stop_counting(struct machine *machine);

/* Takes a value of FLASH_ACR. While that has no wait states, as at first, `waits` counts those that
 * the same code would meet at 168 MHz, so that one run gives the cycles at both clocks. */
void machine_configure_flash(struct machine *machine, uint32_t acr);
void machine_empty_caches(struct machine *machine);

/* Registers 0 to 14 are r0 to r14, 15 is APSR, 16 to 47 are s0 to s31, and 48 is xPSR. */
uint32_t machine_get(struct machine *machine, int reg);
void machine_set(struct machine *machine, int reg, uint32_t value);

/* Makes the next run start at `address`, with an empty pipeline and empty caches. */
void machine_jump(struct machine *machine, uint32_t address);
enum stop machine_run(struct machine *machine);

#endif
