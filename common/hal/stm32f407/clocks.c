/* SPDX-License-Identifier: MIT */
/* The steps of setup.c, on the registers themselves. */
#include "common/hal/backend.h"
#include "common/hal/settings.h"
#include "registers.h"

void crystal_start(void) {
    RCC_CR |= RCC_CR_HSEON;
}

bool crystal_ready(void) {
    return RCC_CR & RCC_CR_HSERDY;
}

void pll_start(void) {
    RCC_PLLCFGR = (RCC_PLLCFGR & RCC_PLLCFGR_RESERVED) | RCC_PLLCFGR_SRC_HSE |
                  RCC_PLLCFGR_FACTORS(PLL_M, PLL_N, PLL_P, PLL_Q);
    RCC_CR |= RCC_CR_PLLON;
}

bool pll_ready(void) {
    return RCC_CR & RCC_CR_PLLRDY;
}

void flash_configure(void) {
    FLASH_ACR = FLASH_ACR_PRFTEN | FLASH_ACR_ICEN | FLASH_ACR_DCEN | WAIT_STATES;
}

bool flash_ready(void) {
    return (FLASH_ACR & FLASH_ACR_LATENCY) == WAIT_STATES;
}

/* The prescalers go first, so that neither bus is ever too fast. */
void core_switch_to_pll(void) {
    RCC_CFGR = RCC_CFGR_PPRE(APB_PRESCALER(APB1_SHIFT), APB_PRESCALER(APB2_SHIFT));
    RCC_CFGR |= RCC_CFGR_SW_PLL;
}

bool core_on_pll(void) {
    return (RCC_CFGR & RCC_CFGR_SWS) == RCC_CFGR_SWS_PLL;
}

void core_switch_to_hsi(void) {
    RCC_CFGR = 0;
}
