/* SPDX-License-Identifier: MIT */
/* With SEMIHOSTING=1, the emulator's own standard input and output replace the UART. QEMU moves
 * whole blocks this way, and sleeps while we wait. Its UART wakes another thread for each byte. */
#include "common/hal/backend.h"
#include "common/hal/hal.h"

/* From Arm's semihosting specification. */
enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6 };
enum { MODE_READ = 0, MODE_WRITE = 4 };

enum { BLOCK_BYTES = 512 };

typedef struct {
    uint32_t handle;
    size_t next, end;
    uint8_t bytes[BLOCK_BYTES];
} stream;

static stream input, output;

static uint32_t ask(uint32_t service, uint32_t first, uint32_t second, uint32_t third) {
    const uint32_t arguments[] = {first, second, third};
    register uint32_t r0 __asm__("r0") = service;
    register const uint32_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

/* Reads or writes at the stream's next byte. Returns how many bytes were moved. */
static size_t transfer(uint32_t service, stream *s, size_t len) {
    const uint32_t left = ask(service, s->handle, (uintptr_t)(s->bytes + s->next), len);
    return left < len ? len - left : 0;
}

static void flush(void) {
    while (output.next < output.end)
        output.next += transfer(SYS_WRITE, &output, output.end - output.next);
    output.next = output.end = 0;
}

void uart_start(uint32_t bus_hz) {
    static const char console[] = ":tt";
    (void)bus_hz;
    input.handle = ask(SYS_OPEN, (uintptr_t)console, MODE_READ, sizeof console - 1);
    output.handle = ask(SYS_OPEN, (uintptr_t)console, MODE_WRITE, sizeof console - 1);
}

/* A line goes out at once, because after a fault's line no read comes to flush it. */
void hal_write(const uint8_t *data, size_t len) {
    for (size_t i = 0; i < len; i++) {
        output.bytes[output.end++] = data[i];
        if (output.end == BLOCK_BYTES || data[i] == '\n')
            flush();
    }
}

uint8_t hal_read(void) {
    flush();
    while (input.next == input.end) {
        input.next = 0;
        input.end = transfer(SYS_READ, &input, BLOCK_BYTES);
    }
    return input.bytes[input.next++];
}
