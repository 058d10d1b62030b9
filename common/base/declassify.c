/* SPDX-License-Identifier: MIT */
#include "secret.h"

/* The audit finds this function by name, so LTO must not copy it or change its arguments. */
#ifdef __clang__
#define AS_WRITTEN __attribute__((used))
#else
#define AS_WRITTEN __attribute__((used, noclone))
#endif

AS_WRITTEN OWN_FRAME void ntru_m4_declassify(const void *bytes, size_t len) {
    /* Callers must store the bytes before the call and load them again after it, even with LTO. */
    __asm__ volatile("" : : "r"(bytes), "r"(len) : "memory");
}
