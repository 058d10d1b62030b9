/* SPDX-License-Identifier: MIT */
/* The one place where the library calls the user's randombytes.
 *
 * NaCl, libsodium and NIST have a function of that name whose length has 64 bits, and a linker
 * cannot tell it from ours. So the length is passed wherever either kind would look for it. */
#ifndef NTRU_M4_RANDOM_HOOK_H
#define NTRU_M4_RANDOM_HOOK_H

#include <stddef.h>
#include <stdint.h>

#include "ntru_m4.h"

#ifndef NTRU_M4_RANDOMBYTES
#define NTRU_M4_RANDOMBYTES randombytes
#endif

#ifdef NTRU_M4_RANDOMBYTES_IS_VOID
typedef void hook_result;
#define HOOK_STATUS(call) ((call), 0)
#else
typedef int hook_result;
#define HOOK_STATUS(call) (call)
#endif

hook_result NTRU_M4_RANDOMBYTES(uint8_t *out, size_t len);

#if SIZE_MAX == UINT32_MAX
#if defined(__ARM_EABI__) || defined(_ABIO32) || defined(__powerpc__) || defined(__XTENSA__)
/* 64 bits take an even pair of registers, such as r2 and r3. That leaves r1 to a size_t. */
typedef hook_result wide_hook(uint8_t *out, size_t len, uint64_t wide_len);
#define WIDE_LENGTH(len) (len), (len)
#elif defined(__i386__) || defined(__x86_64__) || defined(__aarch64__) || defined(__riscv)
/* 64 bits begin where a size_t does, with their low half. */
typedef hook_result wide_hook(uint8_t *out, uint64_t wide_len);
#define WIDE_LENGTH(len) (len)
#endif
#endif

/* Returns non-zero if the generator fails. */
static inline int call_random_hook(uint8_t *out, size_t len) {
#ifdef WIDE_LENGTH
    wide_hook *hook;
    /* The compiler must not see the change of type, or it could drop what it takes for unused. */
    __asm__("" : "=r"(hook) : "0"(&NTRU_M4_RANDOMBYTES));
    return HOOK_STATUS(hook(out, WIDE_LENGTH(len)));
#else
    return HOOK_STATUS(NTRU_M4_RANDOMBYTES(out, len));
#endif
}

#endif
