/* SPDX-License-Identifier: MIT */
/* Two threads run each operation of a KEM at once, and SysTick switches them at uneven intervals.
 * A thread is the library's function itself, on a stack of exactly the header's bound.
 *
 * The results must be those of calls that nothing interrupts. All is done twice, on different
 * secrets but the same schedule, so a word of stack that then differs is residue. Each finding is
 * a line of output. switch.S has the other half of the switcher. */
#include <ntru_m4.h>
#include <stdbool.h>
#include <string.h>

#include "common/hal/backend.h"
#include "common/hal/cortex_m4.h"

#ifndef KEM
#define KEM ntruhps2048509_kem
#define BOUND(operation) NTRUHPS2048509_##operation##_STACKBYTES
#define USES_FPU 1
#endif
#ifndef GAP
#define GAP 0 /* bytes that a broken switcher leaves above the registers that it saves */
#endif
#ifndef SHORT_BY
#define SHORT_BY 0 /* bytes that a stack lacks */
#endif

#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define ICSR REGISTER(0xe000ed04)
#define ICSR_PENDSVSET BIT(28)
#define PAINT UINT32_C(0xc5a7e39b)

enum { WRITE_STRING = 0x04, EXIT = 0x18, FINISHED = 0x20026 };
enum { KEYPAIR, ENC, DEC, OPERATIONS };
enum { THREADS = 2, AREA_WORDS = 8192, MIN_SWITCHES = 200, MAX_SWITCHES = 200000 };

/* A thread that is not running, from its stack pointer up. */
typedef struct {
    uint32_t r4_to_r11[8], exc_return;
    uint32_t s16_to_s31_and_gap[16 * USES_FPU + GAP / 4];
    uint32_t r0_to_r3[4], r12, lr, pc, xpsr;
#if USES_FPU
    uint32_t s0_to_s15[16], fpscr, reserved;
#endif
} context;

typedef struct {
    uint8_t pk[4096], sk[4096], ct[4096], sent[32], received[32];
} results;

static struct {
    uint32_t area[AREA_WORDS] __attribute__((aligned(8))); /* the stack is its top */
    uint32_t earlier[OPERATIONS][AREA_WORDS];
    uint8_t coins[32768];
    results got, expected;
    context *saved;
} threads[THREADS];

static uint32_t schedule, switches;
static uint64_t main_stack[4096];

void switch_threads(void), parked(void);

static void semihost(uint32_t service, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = service;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void require(bool holds, const char *finding) {
    if (!holds) {
        semihost(WRITE_STRING, (uintptr_t)finding);
    }
}

static void stop(const char *line) {
    semihost(WRITE_STRING, (uintptr_t)line);
    semihost(EXIT, FINISHED);
}

void fault_entry(void) {
    stop("fault\n");
}

static uint8_t next_byte(uint32_t *stream) {
    *stream = *stream * 1664525 + 1013904223;
    return (uint8_t)(*stream >> 24);
}

static void tick(void) {
    SYST_CSR = 0;
    ICSR = ICSR_PENDSVSET;
}

static bool is_parked(const context *saved) {
    return (saved->pc | 1) == (uintptr_t)parked;
}

/* Takes the thread that ran, or NULL for the main program, and gives the next in the same way. */
context *next_thread(context *saved) {
    if (saved) {
        threads[switches++ % THREADS].saved = saved;
    }
    if (is_parked(threads[0].saved) && is_parked(threads[1].saved)) {
        return NULL;
    }
    if (switches == MAX_SWITCHES) {
        stop("hang\n");
    }
    SYST_RVR = 100 + 2 * (uint32_t)next_byte(&schedule);
    SYST_CVR = 0;
    SYST_CSR = 7; /* count the core's clock, and interrupt */
    return threads[switches % THREADS].saved;
}

static void prepare(size_t t, size_t operation) {
    const uintptr_t pk = (uintptr_t)threads[t].got.pk, sk = (uintptr_t)threads[t].got.sk;
    const uintptr_t ct = (uintptr_t)threads[t].got.ct, coins = (uintptr_t)threads[t].coins;
    const uintptr_t calls[OPERATIONS][5] = {
        {(uintptr_t)KEM.keypair_derand, pk, sk, coins},
        {(uintptr_t)KEM.enc_derand, ct, (uintptr_t)threads[t].got.sent, pk, coins},
        {(uintptr_t)KEM.dec, (uintptr_t)threads[t].got.received, ct, sk},
    };
    for (size_t i = 0; i < AREA_WORDS; i++) {
        threads[t].area[i] = PAINT;
    }
    context *const first = (context *)(threads[t].area + AREA_WORDS) - 1;
    *first = (context){.exc_return = USES_FPU ? 0xffffffed : 0xfffffffd, .xpsr = BIT(24)};
    first->pc = calls[operation][0] & ~UINT32_C(1);
    first->lr = (uintptr_t)parked;
    memcpy(first->r0_to_r3, &calls[operation][1], sizeof first->r0_to_r3);
#if USES_FPU
    first->fpscr = BIT(18); /* what a Cortex-M55 holds outside a vector loop */
#endif
    threads[t].saved = first;
}

static void run_both(size_t operation, bool again) {
    static const size_t bounds[OPERATIONS] = {BOUND(KEYPAIR), BOUND(ENC), BOUND(DEC)};
    const size_t bottom = AREA_WORDS - (bounds[operation] - SHORT_BY) / 4;

    for (size_t t = 0; t < THREADS; t++) {
        prepare(t, operation);
    }
    schedule = switches = 0;
    __asm__ volatile("msr control, %0; isb" : : "r"(0) : "memory"); /* main has no FPU context */
    ICSR = ICSR_PENDSVSET;
    barrier();
    require(switches >= MIN_SWITCHES, "too few switches\n");

    for (size_t t = 0; t < THREADS; t++) {
        uint32_t *const area = threads[t].area, *const earlier = threads[t].earlier[operation];
        size_t untouched = 0;
        while (area[untouched] == PAINT) {
            untouched++;
        }
        require(untouched >= bottom, "overflow\n");
        require(threads[t].saved->r0_to_r3[0] == 0, "wrong answer\n");
        require(!again || memcmp(earlier, area, sizeof threads[t].area) == 0, "residue\n");
        memcpy(earlier, area, sizeof threads[t].area);
    }
}

static void run_alone(results *r, const uint8_t *coins) {
    const bool failed = KEM.keypair_derand(r->pk, r->sk, coins) ||
                        KEM.enc_derand(r->ct, r->sent, r->pk, coins) ||
                        KEM.dec(r->received, r->ct, r->sk);
    require(!failed && memcmp(r->sent, r->received, sizeof r->sent) == 0, "no agreement\n");
}

void start(void) {
    uint32_t stream = 1;

    CPACR = USES_FPU ? CPACR_CP10_CP11_FULL : 0;
    barrier();
    require(KEM.keypair_coin_bytes <= sizeof threads[0].coins, "too few coins\n");
    for (int round = 0; round < 2; round++) {
        for (size_t t = 0; t < THREADS; t++) {
            for (size_t i = 0; i < sizeof threads[t].coins; i++) {
                threads[t].coins[i] = next_byte(&stream);
            }
            run_alone(&threads[t].expected, threads[t].coins);
        }
        for (size_t operation = 0; operation < OPERATIONS; operation++) {
            run_both(operation, round > 0);
        }
        for (size_t t = 0; t < THREADS; t++) {
            require(memcmp(&threads[t].got, &threads[t].expected, sizeof(results)) == 0,
                    "wrong answer\n");
        }
    }
    stop("done\n");
}

__attribute__((section(".vectors"), used)) static const struct {
    const uint64_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void), (*unused[10])(void);
    void (*pend_sv)(void), (*sys_tick)(void);
} vectors = {main_stack + 4096, start, fault_entry, fault_entry, {0}, switch_threads, tick};
