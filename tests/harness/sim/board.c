/* SPDX-License-Identifier: MIT */
/* Firmware that exercises the HAL: a command byte comes in, and little-endian words go out. */
#include "common/hal/cortex_m4.h"
#include "common/hal/hal.h"

enum { UNMODELLED_REGISTER = 0x40011000, UNMAPPED = 0x30000000 };

static volatile uint32_t initialised = 0x12345678;
static volatile uint32_t zeroed;

static void send(uint64_t value) {
    hal_write((const uint8_t *)&value, sizeof value);
}

/* In routines.S. */
void count_down(uint32_t rounds);
void count_down_twice(uint32_t rounds);
void touch_stack(uint32_t depth);
void recurse(void);
void spin(void);
void use_fpu(void);

static void send_random(size_t len) {
    uint8_t bytes[UINT8_MAX] = {0};
    hal_write(&(uint8_t){hal_random(bytes, len) != 0}, 1);
    hal_write(bytes, len + 1);
}

__attribute__((noinline)) static void send_duration(uint32_t rounds) {
    uint64_t start = hal_cycles();
    count_down_twice(rounds);
    send(hal_cycles() - start);
}

static void send_stack_depth(uint32_t depth) {
    hal_stack_paint();
    touch_stack(depth);
    send(hal_stack_used());
}

int main(void) {
    hal_setup();
    for (;;) {
        switch (hal_read()) {
        case 'e':
            hal_write(&(uint8_t){hal_read()}, 1);
            break;
        case 'i':
            send(initialised);
            send(zeroed);
            send(hal_clock_hz());
            break;
        case 'r':
            send_random(hal_read());
            break;
        case 't':
            send_duration(hal_read());
            break;
        case 'w': /* brings the counter close to its wrap */
            DWT_CYCCNT = UINT32_MAX - 500;
            break;
        case 'c':
            send(hal_cycles());
            break;
        case 's':
            send_stack_depth(hal_read());
            break;
        case 'o':
            recurse();
            break;
        case 'h':
            spin();
            break;
        case 'u':
            REGISTER(UNMODELLED_REGISTER) = 0;
            break;
        case 'b': /* a read from nowhere */
            send(REGISTER(UNMAPPED));
            break;
        case 'x':
            __builtin_trap();
        case 'f':
            use_fpu();
            break;
        default:
            return 0;
        }
    }
}
