/* SPDX-License-Identifier: MIT */
/* The steps of setup.c and the serial port, on libopencm3. Its rcc_clock_setup_pll and
 * usart_send_blocking can wait for ever, so this file calls the functions beneath them. */
#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "common/hal/backend.h"
#include "common/hal/hal.h"
#include "common/hal/settings.h"

void crystal_start(void) {
    rcc_osc_on(RCC_HSE);
}

bool crystal_ready(void) {
    return rcc_is_osc_ready(RCC_HSE);
}

void pll_start(void) {
    rcc_set_main_pll_hse(PLL_M, PLL_N, PLL_P, PLL_Q, 0); /* the F407 has no R output */
    rcc_osc_on(RCC_PLL);
}

bool pll_ready(void) {
    return rcc_is_osc_ready(RCC_PLL);
}

void flash_configure(void) {
    flash_prefetch_enable();
    flash_icache_enable();
    flash_dcache_enable();
    flash_set_ws(WAIT_STATES);
}

bool flash_ready(void) {
    return (FLASH_ACR & FLASH_ACR_LATENCY_MASK) == WAIT_STATES;
}

void core_switch_to_pll(void) {
    rcc_set_ppre1(APB_PRESCALER(APB1_SHIFT));
    rcc_set_ppre2(APB_PRESCALER(APB2_SHIFT));
    rcc_set_sysclk_source(RCC_CFGR_SW_PLL);
}

bool core_on_pll(void) {
    return rcc_system_clock_source() == RCC_CFGR_SWS_PLL;
}

void core_switch_to_hsi(void) {
    rcc_set_sysclk_source(RCC_CFGR_SW_HSI);
    rcc_set_ppre1(APB_PRESCALER(0));
}

/* After a reset, USART2 is set for 8N1. */
void uart_start(uint32_t bus_hz) {
    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    barrier(); /* erratum ES0182, as in stm32f407/registers.h */
    gpio_set_af(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_PULLUP, GPIO2 | GPIO3);
    rcc_apb1_frequency = bus_hz;
    usart_set_baudrate(USART2, BAUD);
    usart_set_mode(USART2, USART_MODE_TX_RX);
    usart_enable(USART2);
}

void hal_write(const uint8_t *data, size_t len) {
    for (size_t i = 0; i < len; i++) {
        WAIT_FOR(usart_get_flag(USART2, USART_SR_TXE));
        usart_send(USART2, data[i]);
    }
}

uint8_t hal_read(void) {
    return (uint8_t)usart_recv_blocking(USART2);
}
