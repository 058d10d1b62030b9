/* SPDX-License-Identifier: MIT */
/* Takes a board from its reset state to the clocks of settings.h. */
#include "backend.h"
#include "cortex_m4.h"
#include "hal.h"
#include "settings.h"

/* RM0090, section 3.5.1: the wait states must have taken effect before the clock rises. */
static const struct step {
    void (*start)(void);
    bool (*done)(void);
    const char *failure;
} steps[] = {
    {crystal_start, crystal_ready, "the 8 MHz crystal did not start"},
    {pll_start, pll_ready, "the PLL did not lock"},
    {flash_configure, flash_ready, "the flash did not take its wait states"},
    {core_switch_to_pll, core_on_pll, "the core did not switch to the PLL"},
};

void hal_setup(void) {
    for (const struct step *step = steps; step < steps + sizeof steps / sizeof *steps; step++) {
        step->start();
        WAIT_FOR(step->done());
        if (!step->done()) {
            core_switch_to_hsi();
            uart_start(HSI_HZ);
            refuse_to_run(step->failure);
        }
    }
    uart_start(APB1_HZ);
    rng_start();
    start_cycle_counter();
}

uint32_t hal_clock_hz(void) {
    return CORE_HZ;
}

uint64_t hal_cycles(void) {
    static uint64_t total;
    return extend_count(&total, DWT_CYCCNT);
}
