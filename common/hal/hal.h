/* SPDX-License-Identifier: MIT */
/* What the firmware needs from a board. The library itself never includes this header. */
#ifndef HAL_H
#define HAL_H

#include <stddef.h>
#include <stdint.h>

/* Starts the clocks, the serial port, the random number generator and the cycle counter.
 * Call it once, before anything else here. If a clock fails it never returns, and answers the host
 * with a FAULT line. */
void hal_setup(void);

/* The serial port. Both calls block; bytes that arrive while nobody reads are lost. */
void hal_write(const uint8_t *data, size_t len);
uint8_t hal_read(void);

/* Core cycles since hal_setup. The hardware counts 32 bits, so the count survives a wrap as long
 * as calls are less than 2^32 cycles apart (179 s at 24 MHz, 25 s at 168 MHz). */
uint64_t hal_cycles(void);
uint32_t hal_clock_hz(void);

/* Fills out from the hardware generator. Non-zero means that it failed: out must not be used,
 * and a later call may succeed. */
int hal_random(uint8_t *out, size_t len);

/* hal_stack_paint marks all of the stack below its caller. hal_stack_used then gives, in bytes and
 * exact to the word, how far below that caller's stack pointer anything has since been written.
 * Neither uses any stack itself. */
void hal_stack_paint(void);
size_t hal_stack_used(void);

#endif
