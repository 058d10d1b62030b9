/* SPDX-License-Identifier: MIT */
/* The most stack that each operation needs. Include ntru_m4.h instead.
 *
 * These bounds hold for every compiler and all flags: a build whose frames outgrow them fails. Its
 * message then gives a value for NTRU_M4_EXTRA_STACK. */
#ifndef NTRU_M4_STACK_H
#define NTRU_M4_STACK_H

#include <stdint.h>

#ifndef NTRU_M4_EXTRA_STACK
#define NTRU_M4_EXTRA_STACK 0
#endif

/* NTRU_M4_CONTEXT_BYTES is what a preempted thread has saved on its own stack. NTRU_M4_FRAME_LIMIT
 * takes the frames of the default build, and adds what another compiler or -O0 may need. */
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define NTRU_M4_CONTEXT_BYTES 208 /* the exception frame, r4-r11, lr and s16-s31 */
#define NTRU_M4_FRAME_LIMIT(frames) ((frames) + 512 + NTRU_M4_EXTRA_STACK)
#elif defined(__AVR__)
#define NTRU_M4_CONTEXT_BYTES 40 /* 32 registers, the status and the return address */
#define NTRU_M4_FRAME_LIMIT(frames) ((frames) + 128 + NTRU_M4_EXTRA_STACK)
#elif !defined(__LP64__) && !defined(_WIN64) && !defined(__unix__) && !defined(_WIN32)
#define NTRU_M4_CONTEXT_BYTES 512 /* 32 registers and 32 doubles, with room to spare */
#define NTRU_M4_FRAME_LIMIT(frames) ((frames) + 2048 + NTRU_M4_EXTRA_STACK)
#else
#define NTRU_M4_CONTEXT_BYTES 4096 /* a signal's frame, with AVX-512's registers */
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(memory_sanitizer)
#define NTRU_M4_SANITIZED
#endif
#endif
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(NTRU_M4_SANITIZED)
#define NTRU_M4_FRAME_LIMIT(frames) ((frames) + 16384 + NTRU_M4_EXTRA_STACK)
#else /* each inlined vector then has a slot of its own */
#define NTRU_M4_FRAME_LIMIT(frames) (2 * (frames) + 131072 + NTRU_M4_EXTRA_STACK)
#endif
#endif

/* The frames of the public function itself, and of the plain name that calls it. */
#define NTRU_M4_ENTRY_BYTES (32 * __SIZEOF_POINTER__)

/* One context may be saved below the deepest frame, and another below the wipe that reaches it. */
#define NTRU_M4_STACK(frames)                                                                      \
    ((NTRU_M4_ENTRY_BYTES + NTRU_M4_FRAME_LIMIT(frames) + 2 * NTRU_M4_CONTEXT_BYTES + 7) / 8 * 8)

/* What the stream of a seed may add to the frames of keypair and enc: SHAKE256's state and code. */
#define NTRU_M4_STREAM_BYTES 768
#define NTRU_M4_DRAWING_STACK(frames) NTRU_M4_STACK((frames) + NTRU_M4_STREAM_BYTES)

/* The self-test holds so many bytes of keys, ciphertext and secrets, in two frames of its own. */
#define NTRU_M4_SELF_TEST_STACK(frames, held)                                                      \
    (NTRU_M4_DRAWING_STACK(frames) + (NTRU_M4_ENTRY_BYTES + (held) + 7) / 8 * 8)

#define NTRU_M4_IS_64_BIT (UINTPTR_MAX > 0xffffffff)
#include "ntru_m4_frames.h"

#endif
