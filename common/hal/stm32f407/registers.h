/* SPDX-License-Identifier: MIT */
/* The STM32F407 registers that the HAL uses, named as in the reference manual, RM0090. */
#ifndef STM32F407_REGISTERS_H
#define STM32F407_REGISTERS_H

#include "common/hal/backend.h"
#include "common/hal/cortex_m4.h"

#define RCC_CR REGISTER(0x40023800)
#define RCC_CR_HSIRDY BIT(1)
#define RCC_CR_HSEON BIT(16)
#define RCC_CR_HSERDY BIT(17)
#define RCC_CR_PLLON BIT(24)
#define RCC_CR_PLLRDY BIT(25)

#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_PLLCFGR_RESERVED UINT32_C(0xf0bc8000)
#define RCC_PLLCFGR_SRC_HSE BIT(22)
#define RCC_PLLCFGR_FACTORS(m, n, p, q) ((m) | (n) << 6 | ((p) / 2 - 1) << 16 | (q) << 24)

#define RCC_CFGR REGISTER(0x40023808)
#define RCC_CFGR_SW_PLL BIT(1)
#define RCC_CFGR_SWS (BIT(2) | BIT(3))
#define RCC_CFGR_SWS_PLL BIT(3)
#define RCC_CFGR_PPRE(apb1, apb2) ((apb1) << 10 | (apb2) << 13)

#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB1ENR_GPIOAEN BIT(0)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_AHB2ENR_RNGEN BIT(6)
#define RCC_APB1ENR REGISTER(0x40023840)
#define RCC_APB1ENR_USART2EN BIT(17)

#define FLASH_ACR REGISTER(0x40023c00)
#define FLASH_ACR_LATENCY UINT32_C(7)
#define FLASH_ACR_PRFTEN BIT(8)
#define FLASH_ACR_ICEN BIT(9)
#define FLASH_ACR_DCEN BIT(10)

#define GPIOA_MODER REGISTER(0x40020000)
#define GPIO_MODER_ALTERNATE(pin) (UINT32_C(2) << 2 * (pin))
#define GPIOA_PUPDR REGISTER(0x4002000c)
#define GPIO_PUPDR_UP(pin) (UINT32_C(1) << 2 * (pin))
#define GPIOA_AFRL REGISTER(0x40020020)
#define GPIO_AFRL_USART2(pin) (UINT32_C(7) << 4 * (pin))

#define USART2_SR REGISTER(0x40004400)
#define USART_SR_RXNE BIT(5)
#define USART_SR_TXE BIT(7)
#define USART2_DR REGISTER(0x40004404)
#define USART2_BRR REGISTER(0x40004408)
#define USART2_CR1 REGISTER(0x4000440c)
#define USART_CR1_RE BIT(2)
#define USART_CR1_TE BIT(3)
#define USART_CR1_UE BIT(13)

#define RNG_CR REGISTER(0x50060800)
#define RNG_CR_RNGEN BIT(2)
#define RNG_SR REGISTER(0x50060804)
#define RNG_SR_DRDY BIT(0)
#define RNG_SR_CEIS BIT(5)
#define RNG_SR_SEIS BIT(6)
#define RNG_DR REGISTER(0x50060808)

static inline void enable_clock(volatile uint32_t *enable_register, uint32_t peripheral) {
    *enable_register |= peripheral;
    barrier(); /* erratum ES0182: an access straight after enabling a clock can be lost */
}

#endif
