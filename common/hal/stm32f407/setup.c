/* Clocks, pins and peripherals of the STM32F4-Discovery board, starting from their reset state. */
#include "hal.h"
#include "registers.h"

/* Up to 30 MHz the flash needs no wait states, so timings do not depend on its caches. */
enum {
    CRYSTAL_HZ = 8000000,
    PLL_M = 8,
    PLL_N = 192,
    PLL_P = 8,
    PLL_Q = 4,
    VCO_HZ = CRYSTAL_HZ / PLL_M * PLL_N,
    CORE_HZ = VCO_HZ / PLL_P, /* 24 MHz; the RNG gets VCO_HZ / PLL_Q, 48 MHz */
    APB1_HZ = CORE_HZ / 2,
};

enum { BAUD = 38400, TX_PIN = 2, RX_PIN = 3 };

static void start_clocks(void) {
    RCC_CR |= RCC_CR_HSEON;
    while (!(RCC_CR & RCC_CR_HSERDY)) {
    }

    RCC_PLLCFGR = (RCC_PLLCFGR & RCC_PLLCFGR_RESERVED) | RCC_PLLCFGR_SRC_HSE |
                  RCC_PLLCFGR_FACTORS(PLL_M, PLL_N, PLL_P, PLL_Q);
    RCC_CR |= RCC_CR_PLLON;
    while (!(RCC_CR & RCC_CR_PLLRDY)) {
    }

    FLASH_ACR = FLASH_ACR_PRFTEN | FLASH_ACR_ICEN | FLASH_ACR_DCEN; /* and no wait states */
    RCC_CFGR = RCC_CFGR_PPRE1_DIV2 | RCC_CFGR_SW_PLL;
    while (!(RCC_CFGR & RCC_CFGR_SWS_PLL)) {
    }

    RCC_AHB1ENR |= RCC_AHB1ENR_GPIOAEN;
    RCC_AHB2ENR |= RCC_AHB2ENR_RNGEN;
    RCC_APB1ENR |= RCC_APB1ENR_USART2EN;
    barrier(); /* erratum ES0182: an access straight after enabling a clock can be lost */
}

/* USART2 on PA2 and PA3, 8N1. The pull-up keeps an unconnected RX pin from receiving noise. */
static void start_uart(void) {
    GPIOA_AFRL |= GPIO_AFRL_USART2(TX_PIN) | GPIO_AFRL_USART2(RX_PIN);
    GPIOA_PUPDR |= GPIO_PUPDR_UP(RX_PIN);
    GPIOA_MODER |= GPIO_MODER_ALTERNATE(TX_PIN) | GPIO_MODER_ALTERNATE(RX_PIN);
    USART2_BRR = (APB1_HZ + BAUD / 2) / BAUD;
    USART2_CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

void hal_setup(void) {
    start_clocks();
    start_uart();
    RNG_CR = RNG_CR_RNGEN;
    start_cycle_counter();
}

uint32_t hal_clock_hz(void) {
    return CORE_HZ;
}
