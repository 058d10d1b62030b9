/* SPDX-License-Identifier: MIT */
/* Registers of the core itself, named as in the ARMv7-M Architecture Reference Manual. */
#ifndef CORTEX_M4_H
#define CORTEX_M4_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define BIT(n) (UINT32_C(1) << (n))

#define DWT_CTRL REGISTER(0xe0001000)
#define DWT_CTRL_CYCCNTENA BIT(0)
#define DWT_CYCCNT REGISTER(0xe0001004)

#define CFSR REGISTER(0xe000ed28)
#define CFSR_BFARVALID BIT(15)
#define HFSR REGISTER(0xe000ed2c)
#define BFAR REGISTER(0xe000ed38)

#define CPACR REGISTER(0xe000ed88)
#define CPACR_CP10_CP11_FULL (UINT32_C(0xf) << 20)

#define DEMCR REGISTER(0xe000edfc)
#define DEMCR_TRCENA BIT(24)

static inline void start_cycle_counter(void) {
    DEMCR |= DEMCR_TRCENA;
    DWT_CYCCNT = 0;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
}

#endif
