/* SPDX-License-Identifier: MIT */
/* QEMU's netduinoplus2 has the F407's core and USART2, but no clock tree, RNG or DWT. */
#include "common/hal/backend.h"
#include "common/hal/hal.h"
#include "common/hal/settings.h"
#include "common/hal/stm32f407/registers.h"

/* QEMU's TIM2 counts virtual nanoseconds: under -icount shift=0, instructions. */
#define TIM2_CNT REGISTER(0x40000024)
enum { TIM2_HZ = 1000000000 };

void hal_setup(void) {
    uart_start(HSI_HZ);
    if (RCC_CR & RCC_CR_HSIRDY) { /* as on every real chip after a reset */
        refuse_to_run("this image is for QEMU, and its random numbers are not random");
    }
}

uint32_t hal_clock_hz(void) {
    return TIM2_HZ;
}

uint64_t hal_cycles(void) {
    static uint64_t total;
    return extend_count(&total, TIM2_CNT);
}

/* For tests alone: Marsaglia's xorshift, from a fixed seed. */
int hal_random(uint8_t *out, size_t len) {
    static uint32_t state = 1;
    for (size_t i = 0; i < len; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        out[i] = (uint8_t)(state >> 24);
    }
    return 0;
}
