/* SPDX-License-Identifier: MIT */
/* When the firmware cannot go on, it prints a line of plain text that begins with FAULT. */
#include "backend.h"
#include "cortex_m4.h"
#include "hal.h"

enum { NMI = 2 };

/* What the core pushes when it takes an exception. */
struct frame {
    uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
};

/* Placed by the linker script. */
extern uint8_t stack_bottom[], stack_top[];

static void say(const char *text) {
    for (; *text; text++) {
        hal_write((const uint8_t *)text, 1);
    }
}

static void say_word(const char *label, uint32_t word) {
    say(label);
    say("=0x");
    for (int shift = 28; shift >= 0; shift -= 4) {
        hal_write((const uint8_t *)&"0123456789abcdef"[word >> shift & 15], 1);
    }
}

/* Called by fault_entry. */
__attribute__((noreturn)) void report_fault(const struct frame *frame, uint32_t exception) {
    const uint32_t sp = (uintptr_t)frame, status = CFSR;
    const bool overflow = sp < (uintptr_t)stack_bottom;

    say(exception == NMI ? "FAULT NMI" : "FAULT HardFault");
    if (overflow || sp > (uintptr_t)stack_top - sizeof *frame) {
        say(" pc=unknown"); /* the core had no stack to push pc on */
    } else {
        say_word(" pc", frame->pc);
        say_word(" lr", frame->lr);
    }
    say_word(" sp", sp);
    say_word(" cfsr", status);
    say_word(" hfsr", HFSR);
    if (status & CFSR_BFARVALID) {
        say_word(" bfar", BFAR);
    }
    say(overflow ? " (stack overflow)\r\n" : "\r\n");
    for (;;) {
    }
}

/* So soon after a reset nobody may be listening, so this waits to be spoken to. */
void refuse_to_run(const char *reason) {
    for (;;) {
        hal_read();
        say("FAULT set-up: ");
        say(reason);
        say("\r\n");
    }
}
