/* SPDX-License-Identifier: MIT */
/* The HAL as an ordinary process, for `--target host`. The serial port is standard input and
 * output, a cycle is a nanosecond of processor time, and the stack is not measured. */
#define _DEFAULT_SOURCE

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/hal/hal.h"

enum { NANOSECONDS = 1000000000 };

static FILE *generator;

void hal_setup(void) {
    generator = fopen("/dev/urandom", "rb");
}

void hal_write(const uint8_t *data, size_t len) {
    if (fwrite(data, 1, len, stdout) != len)
        exit(EXIT_FAILURE);
}

uint8_t hal_read(void) {
    if (fflush(stdout) != 0)
        exit(EXIT_FAILURE);
    const int byte = getchar();
    if (byte == EOF)
        exit(EXIT_SUCCESS);
    return (uint8_t)byte;
}

uint64_t hal_cycles(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0)
        exit(EXIT_FAILURE);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

uint32_t hal_clock_hz(void) {
    return NANOSECONDS;
}

int hal_random(uint8_t *out, size_t len) {
    return !generator || fread(out, 1, len, generator) != len;
}

void hal_stack_paint(void) {
}

size_t hal_stack_used(void) {
    return 0;
}
