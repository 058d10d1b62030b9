/* SPDX-License-Identifier: MIT */
/* The clock tree and the serial port, from Make's CLOCK (here CLOCK_MHZ) and BAUD. */
#ifndef SETTINGS_H
#define SETTINGS_H

#define CRYSTAL_HZ 8000000
#define HSI_HZ 16000000 /* the internal oscillator, which runs the chip after a reset */

/* The PLL multiplies the crystal by N / M, then divides by P for the core and by Q for the RNG,
 * which gets 48 MHz either way. APB1 may run at 42 MHz and APB2 at 84 MHz. */
#define PLL_M 8
#if CLOCK_MHZ == 24 /* with no wait states, timings do not depend on the flash's caches */
#define PLL_N 192
#define PLL_P 8
#define PLL_Q 4
#define APB1_SHIFT 1
#define APB2_SHIFT 0
#elif CLOCK_MHZ == 168 /* needs voltage scale 1, in which the F407 starts */
#define PLL_N 336
#define PLL_P 2
#define PLL_Q 7
#define APB1_SHIFT 2
#define APB2_SHIFT 1
#endif

#define CORE_HZ (CRYSTAL_HZ / PLL_M * PLL_N / PLL_P)
#define APB1_HZ (CORE_HZ >> APB1_SHIFT)
#define WAIT_STATES ((CORE_HZ - 1) / 30000000) /* at 2.7 to 3.6 V */

/* How RCC_CFGR encodes a bus clock of CORE_HZ >> shift. */
#define APB_PRESCALER(shift) ((shift) ? 3 + (shift) : 0)

#define BAUD_DIVISOR(bus_hz) (((bus_hz) + BAUD / 2) / BAUD)
#define BAUD_MADE (APB1_HZ / BAUD_DIVISOR(APB1_HZ))
#if BAUD_DIVISOR(APB1_HZ) < 16 || BAUD_DIVISOR(APB1_HZ) > 0xffff || BAUD_MADE * 50 < BAUD * 49 ||  \
    BAUD_MADE * 50 > BAUD * 51
#error "at this CLOCK, USART2 cannot come within 2% of this BAUD"
#endif

#endif
