/* SPDX-License-Identifier: MIT */
/* What the parts of the HAL offer each other. The firmware needs only hal.h. */
#ifndef BACKEND_H
#define BACKEND_H

#include <stdbool.h>
#include <stdint.h>

/* The slowest thing that we wait for is the crystal, which typically takes 2 ms. A poll takes
 * several cycles, so this many last over 100 ms before the PLL runs. */
enum { MAX_POLLS = 400000 };

/* Polls until the condition holds, but not for ever: the caller tests it again if it matters. */
#define WAIT_FOR(condition)                                                                        \
    for (int polls = 0; polls < MAX_POLLS && !(condition); polls++) {                              \
    }

/* Lets earlier register writes take effect before the next instruction runs. */
static inline void barrier(void) {
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}

/* What a board's back end gives setup.c, in the order of use. */
void crystal_start(void);
bool crystal_ready(void);
void pll_start(void);
bool pll_ready(void);
void flash_configure(void);
bool flash_ready(void);
void core_switch_to_pll(void);
bool core_on_pll(void);
void core_switch_to_hsi(void);
void uart_start(uint32_t bus_hz);
void rng_start(void);

/* Answers whatever the host sends with a FAULT line that gives this reason. */
__attribute__((noreturn)) void refuse_to_run(const char *reason);

/* The handler of every exception but reset. */
void fault_entry(void);

/* Extends a 32-bit counter, whose previous reading is the low half of the total. With no branch,
 * every call costs the same. */
static inline uint64_t extend_count(uint64_t *total, uint32_t reading) {
    return *total += reading - (uint32_t)*total;
}

#endif
