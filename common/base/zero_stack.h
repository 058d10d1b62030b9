/* SPDX-License-Identifier: MIT */
/* zero_stack(bytes) zeroes at least that much stack below the caller's frame, and the registers
 * that a callee may leave changed. It is inlined: a frame of its own would leave a gap on top. */
#ifndef NTRU_M4_ZERO_STACK_H
#define NTRU_M4_ZERO_STACK_H

#include <stddef.h>
#include <stdint.h>

#include "mask.h"

#define ZERO_STACK static inline __attribute__((always_inline)) void zero_stack(size_t bytes)

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

/* The registers come first, because a thread that is preempted during the wipe has them saved
 * below it. r12 keeps sp. The instructions are those of every Cortex-M. */
#ifdef __ARM_FEATURE_DSP
#define ALL_FLAGS "APSR_nzcvqg"
#else
#define ALL_FLAGS "APSR_nzcvq"
#endif
#define ZERO_REGISTERS                                                                             \
    ".syntax unified; movs r1, #0; movs r2, #0; movs r3, #0; mov lr, r1; mov r12, sp;"             \
    "msr " ALL_FLAGS ", r1;"
#define CLOBBERS "r1", "r2", "r3", "r12", "lr", "cc", "memory"

#if (defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)) && !defined(NTRU_M4_INTEGER_ONLY)
/* The FPU stores 256 bytes a pass. After the first pass sp rises, so that the last ends exactly. */
ZERO_STACK {
    register size_t left __asm__("r0") = bytes;
    __asm__ volatile(ZERO_REGISTERS ".irp d, d0, d1, d2, d3, d4, d5, d6, d7\n"
                                    "vmov \\d, r1, r1\n"
                                    ".endr\n"
#ifdef __ARM_FEATURE_MVE
                                    "vmsr p0, r1;"
#endif
                                    "negs r2, r0; and r2, r2, #252;"
                                    "1: vpush {s0-s15}; vpush {s0-s15};"
                                    "vpush {s0-s15}; vpush {s0-s15};"
                                    "add sp, r2; movs r2, #0; subs r0, #256; bgt 1b;"
                                    "mov sp, r12"
                     : "+r"(left)
                     :
                     : "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", CLOBBERS);
}
#else
ZERO_STACK {
    register size_t left __asm__("r0") = bytes;
    __asm__ volatile(ZERO_REGISTERS "1: push {r1-r3}; push {r1-r3}; subs r0, #24; bgt 1b;"
                                    "mov sp, r12"
                     : "+r"(left)
                     :
                     : CLOBBERS);
}
#endif

#elif defined(IMPL_ZERO_STACK) /* The AVR wipes in assembly, which needs no frame. */

void IMPL_ZERO_STACK(size_t bytes);

ZERO_STACK {
    IMPL_ZERO_STACK(bytes);
}

#else /* Elsewhere, an array of variable length lies where the frames were. */

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wvla"

#if defined(__x86_64__) && defined(__SSE2__)
#ifdef __AVX__
#define ZERO_VECTORS "vzeroall\n"
#else
#define ZERO_VECTORS                                                                               \
    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\npxor %%xmm\\n, %%xmm\\n\n.endr\n"
#endif
static inline __attribute__((always_inline)) void zero_registers(void) {
#ifdef __linux__
    /* Where the CPU has AVX-512, glibc's memcpy works in its 16 further registers. */
    if (__builtin_cpu_supports("avx512vl")) {
        __asm__ volatile(".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                         "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n\n"
                         ".endr" ::
                             : "memory");
    }
#endif
    __asm__ volatile(ZERO_VECTORS ".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                                  "xor %%\\r, %%\\r\n"
                                  ".endr" ::
                                      : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11",
                                        "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6",
                                        "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
                                        "xmm14", "xmm15", "cc", "memory");
}

#elif defined(__aarch64__) && defined(__ARM_NEON)
/* No function has to restore the upper halves of v8 to v15, so those are cleared too. */
static inline __attribute__((always_inline)) void zero_registers(void) {
    __asm__ volatile(".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                     "movi v\\n\\().16b, #0\n"
                     ".endr\n"
                     ".irp n, 8,9,10,11,12,13,14,15\n"
                     "fmov d\\n, d\\n\n"
                     ".endr\n"
                     ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n"
                     "mov x\\n, #0\n"
                     ".endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                           "x12", "x13", "x14", "x15", "x16", "x17", "v0", "v1", "v2", "v3", "v4",
                           "v5", "v6", "v7", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23",
                           "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31", "cc", "memory");
}

#else
/* On any other CPU, only the compiler can clear the registers. */
#ifdef __has_attribute
#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all-gpr")))
#endif
#endif
static __attribute__((noinline, unused)) void
zero_registers(void) {
    __asm__ volatile("" : : : "memory");
}
#endif

/* A line is aligned no more than the stack is, or padding would leave a gap above the array. */
typedef size_t stack_line __attribute__((vector_size(32), aligned(2 * sizeof(size_t))));

ZERO_STACK {
    const size_t count = opaque_word((mask_word)(bytes / 128 + 1)) * (size_t)4;
    const stack_line zero = {0};

    zero_registers();
    volatile stack_line area[count];
    for (size_t i = 0; i < count; i += 4) {
        area[i] = zero;
        area[i + 1] = zero;
        area[i + 2] = zero;
        area[i + 3] = zero;
    }
    (void)area;
}

#pragma GCC diagnostic pop
#endif

#endif
