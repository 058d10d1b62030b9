/* SPDX-License-Identifier: MIT */
/* Steps simavr's ATmega1281, and watches it. __init__.py mirrors this interface. */
#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FLASH_WORDS = 1 << 16, JUNK = 0x6b };

typedef struct {
    uint64_t cycles, cycle_limit;
    uint64_t trace; /* a digest of the address of every instruction */
    uint32_t pc, lowest_sp, stack_bottom;
    bool scribbles; /* whether an interrupt fills the free stack whenever one could come */
    bool breakpoints[FLASH_WORDS];
    uint64_t profile[FLASH_WORDS];
} state;

static void say_nothing(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)level, (void)format, (void)arguments;
}

avr_t *chip_open(uint8_t *flash, uint32_t size) {
    avr_global_logger_set(say_nothing);
    avr_t *avr = avr_make_mcu_by_name("atmega1281");
    if (!avr || avr_init(avr) != 0)
        return NULL;
    /* simavr reports an access beyond RAM, but then makes it. */
    uint8_t *whole_space = calloc(1 << 16, 1);
    if (!whole_space)
        return NULL;
    memcpy(whole_space, avr->data, avr->ramend + 1U);
    free(avr->data);
    avr->data = whole_space;
    avr_loadcode(avr, flash, size, 0);
    return avr;
}

void chip_close(avr_t *avr) {
    avr_terminate(avr);
    free(avr);
}

uint8_t *chip_data(avr_t *avr) {
    return avr->data;
}

/* Runs at least one instruction, with interrupts enabled, and then on to a breakpoint. Returns
 * false on a crash, at the limit, or if interrupts are left disabled. */
bool chip_run(avr_t *avr, state *s) {
    avr->pc = s->pc;
    avr->state = cpu_Running;
    avr->sreg[S_I] = 1;
    do {
        const avr_cycle_count_t before = avr->cycle;
        const bool was_enabled = avr->sreg[S_I];
        avr->run_cycle_count = 0; /* or simavr would go on to the next instruction */
        avr->pc = avr_run_one(avr);
        s->cycles += avr->cycle - before;
        s->profile[s->pc / 2] += avr->cycle - before;
        s->trace = (s->trace ^ s->pc) * 0x100000001b3;
        s->pc = avr->pc;
        if (avr->state != cpu_Running || s->pc / 2 >= FLASH_WORDS || s->cycles > s->cycle_limit)
            return false;

        /* At other times sp may be half written, and no interrupt can come. */
        if (was_enabled && avr->sreg[S_I]) {
            const uint16_t sp = _avr_sp_get(avr);
            s->lowest_sp = sp < s->lowest_sp ? sp : s->lowest_sp;
            if (s->scribbles && sp >= s->stack_bottom)
                memset(avr->data + s->stack_bottom, JUNK, sp + 1U - s->stack_bottom);
        }
    } while (!s->breakpoints[s->pc / 2]);
    avr->data[R_SREG] = 0; /* simavr keeps the flags apart */
    for (int bit = 0; bit < 8; bit++)
        avr->data[R_SREG] |= (uint8_t)(avr->sreg[bit] << bit);
    return avr->sreg[S_I];
}
