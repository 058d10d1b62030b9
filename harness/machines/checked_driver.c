/* SPDX-License-Identifier: MIT */
/* Calls functions for checked.py, which is at the other end of standard input and output.
 * remote.py describes the messages. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

#include "common/base/secret.h"
#include "ntru_m4.h"

#ifdef UNDER_VALGRIND
#include <valgrind/memcheck.h>
#define ADMIT(data, size) (void)VALGRIND_MAKE_MEM_UNDEFINED(data, size)
#define FORBID(data, size) (void)VALGRIND_MAKE_MEM_NOACCESS(data, size)
#define CLASSIFY(data, size) (void)VALGRIND_MAKE_MEM_UNDEFINED(data, size)
#define DECLASSIFY(data, size) (void)VALGRIND_MAKE_MEM_DEFINED(data, size)
#define REQUIRE_PUBLIC(value) (void)VALGRIND_CHECK_VALUE_IS_DEFINED(value)
#else
/* These are AddressSanitizer's, whose header some compilers lack. */
void unpoison(const void *data, size_t size) __asm__("__asan_unpoison_memory_region");
void poison(const void *data, size_t size) __asm__("__asan_poison_memory_region");
#define ADMIT(data, size) unpoison(data, size)
#define FORBID(data, size) poison(data, size)
#define CLASSIFY(data, size) ((void)(data), (void)(size))
#define DECLASSIFY(data, size) ((void)(data), (void)(size))
#define REQUIRE_PUBLIC(value) (void)(value)
#endif

enum reason { RETURNED, DRAWS };
enum command { RESUME, READ, WRITE, ADMIT_BYTES, FORBID_BYTES, CLASSIFY_BYTES };
enum { AREA_BYTES = 1 << 18, PAINT = 0xa5 };

typedef uintptr_t word;

/* The other end finds these by their names. */
#define SHARED __attribute__((used, aligned(16)))
SHARED uint8_t driver_buffers[AREA_BYTES], driver_stack[AREA_BYTES];
SHARED uint8_t driver_registers[16 * 32 + 8 * 8];
SHARED volatile struct {
    word (*function)(word, word, word, word, word, word, word, word);
    word has_public_result, shows_residue, arguments[8];
} driver_request;

static word returned;

/* The end of the input ends the program. */
static void transfer(int is_outward, void *data, size_t size) {
    for (uint8_t *at = data, *end = at + size; at < end;) {
        const size_t rest = (size_t)(end - at);
        const ssize_t done = is_outward ? write(1, at, rest) : read(0, at, rest);
        if (done <= 0)
            exit(0);
        at += done;
    }
}

/* Obeys commands until one resumes the program, and returns the value that came with it. */
static word stop(enum reason reason, word first, word second) {
    static word message[3];
    message[0] = reason, message[1] = first, message[2] = second;
    transfer(1, message, sizeof message);
    for (;;) {
        transfer(0, message, sizeof message);
        void *const data = (void *)message[1]; /* NOLINT(performance-no-int-to-ptr) */
        const size_t size = message[2];
        switch (message[0]) {
        case READ:
            DECLASSIFY(data, size);
            transfer(1, data, size);
            break;
        case WRITE:
            transfer(0, data, size);
            break;
        case ADMIT_BYTES:
            ADMIT(data, size);
            break;
        case FORBID_BYTES:
            FORBID(data, size);
            break;
        case CLASSIFY_BYTES:
            CLASSIFY(data, size);
            break;
        default:
            return message[1];
        }
    }
}

int randombytes(uint8_t *out, size_t len) {
    return (int)stop(DRAWS, (word)out, len);
}

void ntru_m4_declassify(const void *bytes, size_t len) {
    DECLASSIFY(bytes, len);
}

/* Every function takes words, so one type serves for all. */
__attribute__((no_sanitize("undefined"))) static void call(void) {
    const volatile word *a = driver_request.arguments;
    returned = driver_request.function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
}

/* The registers are saved at once, before any other code can use them. */
static void call_and_save_registers(void) {
    call();
#ifdef __x86_64__
    __asm__ volatile(".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "vmovdqu %%ymm\\i, 32 * \\i(%0)\n"
                     ".endr\n"
                     ".set .Lat, 512\n"
                     ".irp r, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n"
                     "mov %%\\r, .Lat(%0)\n"
                     ".set .Lat, .Lat + 8\n"
                     ".endr" ::"b"(driver_registers)
                     : "memory");
#endif
}

/* Each such call begins with the same registers and stack, so what differs later came from data. */
static void call_on_own_stack(ucontext_t *there) {
    static ucontext_t here;
    memset(driver_stack, PAINT, AREA_BYTES);
    there->uc_stack = (stack_t){.ss_sp = driver_stack, .ss_size = AREA_BYTES};
    there->uc_link = &here;
    makecontext(there, call_and_save_registers, 0);
    if (swapcontext(&here, there) != 0)
        abort();
}

int main(void) {
    static ucontext_t there;
    if (getcontext(&there) != 0)
        abort();
    FORBID(driver_buffers, AREA_BYTES);
    for (;;) {
        stop(RETURNED, returned, 0);
        if (driver_request.shows_residue)
            call_on_own_stack(&there);
        else
            call();
        uint32_t as_int = (uint32_t)returned;
        if (driver_request.has_public_result)
            REQUIRE_PUBLIC(as_int);
        DECLASSIFY(&returned, sizeof returned);
    }
}
