/* USART2, polled: an interrupt would disturb the cycle counts. */
#include "hal.h"
#include "registers.h"

void hal_write(const uint8_t *data, size_t len) {
    for (size_t i = 0; i < len; i++) {
        while (!(USART2_SR & USART_SR_TXE)) {
        }
        USART2_DR = data[i];
    }
}

uint8_t hal_read(void) {
    while (!(USART2_SR & USART_SR_RXNE)) {
    }
    return (uint8_t)USART2_DR;
}
