/* SPDX-License-Identifier: MIT */
/* QEMU's netduinoplus2 has the F407's core and USART2, but no clock tree, RNG or DWT. Its MPS2
 * boards have other cores, and talk by semihosting alone. mk/hal.mk describes those. */
#include "common/hal/backend.h"
#include "common/hal/hal.h"
#include "common/hal/settings.h"
#include "common/hal/stm32f407/registers.h"

/* Time is in virtual nanoseconds: under -icount shift=0, instructions. */
enum { NANOSECOND_HZ = 1000000000 };

#ifdef MPS2_COUNTER
#define NANOSECONDS (REGISTER(MPS2_COUNTER) * MPS2_COUNT_NS)
#define ON_A_REAL_CHIP false /* where semihosting faults, unless a debugger serves it */
#else
#define NANOSECONDS REGISTER(0x40000024)        /* TIM2's count */
#define ON_A_REAL_CHIP (RCC_CR & RCC_CR_HSIRDY) /* as after every real reset */
#endif

void hal_setup(void) {
    uart_start(HSI_HZ);
    if (ON_A_REAL_CHIP) {
        refuse_to_run("this image is for QEMU, and its random numbers are not random");
    }
}

uint32_t hal_clock_hz(void) {
    return NANOSECOND_HZ;
}

uint64_t hal_cycles(void) {
    static uint64_t total;
    return extend_count(&total, NANOSECONDS);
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
