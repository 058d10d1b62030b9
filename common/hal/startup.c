/* SPDX-License-Identifier: MIT */
/* From reset to main. */
#include <stddef.h>
#include <string.h>

#include "backend.h"
#include "cortex_m4.h"

/* Placed by the linker script. */
extern uint8_t stack_top[], data_image[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);
void reset_handler(void);

static size_t span(const uint8_t *start, const uint8_t *end) {
    return (uintptr_t)end - (uintptr_t)start;
}

void reset_handler(void) {
    CPACR |= CPACR_CP10_CP11_FULL; /* the kernels park values in FPU registers */
    barrier();
    memcpy(data_start, data_image, span(data_start, data_end));
    memset(bss_start, 0, span(bss_start, bss_end));
    main();
    for (;;) { /* not WFI: a debug probe may fail to attach to a sleeping core */
    }
}

/* No interrupt is ever enabled and every fault escalates to HardFault, so the table ends there. */
__attribute__((section(".vectors"), used)) static const struct {
    const uint8_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset_handler, fault_entry, fault_entry};
