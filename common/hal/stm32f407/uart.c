/* SPDX-License-Identifier: MIT */
/* USART2, polled: an interrupt would disturb the cycle counts. */
#include "common/hal/backend.h"
#include "common/hal/hal.h"
#include "common/hal/settings.h"
#include "registers.h"

enum { TX_PIN = 2, RX_PIN = 3 };

/* Sets USART2 up for 8N1. The pull-up keeps an unconnected RX pin from receiving noise. */
void uart_start(uint32_t bus_hz) {
    enable_clock(&RCC_AHB1ENR, RCC_AHB1ENR_GPIOAEN);
    enable_clock(&RCC_APB1ENR, RCC_APB1ENR_USART2EN);
    GPIOA_AFRL |= GPIO_AFRL_USART2(TX_PIN) | GPIO_AFRL_USART2(RX_PIN);
    GPIOA_PUPDR |= GPIO_PUPDR_UP(RX_PIN);
    GPIOA_MODER |= GPIO_MODER_ALTERNATE(TX_PIN) | GPIO_MODER_ALTERNATE(RX_PIN);
    USART2_BRR = BAUD_DIVISOR(bus_hz);
    USART2_CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

void hal_write(const uint8_t *data, size_t len) {
    for (size_t i = 0; i < len; i++) {
        WAIT_FOR(USART2_SR & USART_SR_TXE);
        USART2_DR = data[i];
    }
}

uint8_t hal_read(void) {
    while (!(USART2_SR & USART_SR_RXNE)) {
    }
    return (uint8_t)USART2_DR;
}
