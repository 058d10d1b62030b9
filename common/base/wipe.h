/* SPDX-License-Identifier: MIT */
/* How a public function clears up: it has a worker do all that touches secrets, in a frame of its
 * own, and then wipes the stack that the worker used.
 *
 * Nobody adds up that depth by hand. The build finds it in the machine code, with mk/frames.awk.
 * Make does so before it makes the archive, and links the result in: NTRU_M4_MEASURED says so. Any
 * other build wipes as deep as ntru_m4_stack.h allows. Both Make and CMake fail if that is less. */
#ifndef NTRU_M4_WIPE_H
#define NTRU_M4_WIPE_H

#include "names.h"
#include "ntru_m4_stack.h"
#include "secret.h"
#include "zero_stack.h"

/* This implementation's row of ntru_m4_frames.h. One that has no row yet gets zeros. */
#define FRAMES_ROW JOIN(NTRU_M4_FRAMES, JOIN(SCHEME, IMPL)), 0, 0, 0
#define FRAMES_KEYPAIR(keypair, ...) keypair
#define FRAMES_ENC(keypair, enc, ...) enc
#define FRAMES_DEC(keypair, enc, dec, ...) dec
#define FRAMES_SEEDED_KEYPAIR(keypair, ...) (keypair + NTRU_M4_STREAM_BYTES)
#define FRAMES_SEEDED_ENC(keypair, enc, ...) (enc + NTRU_M4_STREAM_BYTES)
#define FRAMES_COLUMN(column, row) column(row)

#if FRAMES_COLUMN(FRAMES_DEC, FRAMES_ROW)
#define FRAME_LIMIT(operation) NTRU_M4_FRAME_LIMIT(FRAMES_COLUMN(FRAMES_##operation, FRAMES_ROW))
#elif defined(NTRU_M4_MEASURED)
#define FRAME_LIMIT(operation) INT_MAX /* Without a row, the header promises nothing. */
#else
#error "ntru_m4_frames.h lacks this implementation: run `python -m gen_table write`"
#endif

#define FRAMES_OF(worker) JOIN(PRIVATE(frames_of), worker)

/* Absolute symbols tell mk/frames.awk of a worker. */
#ifdef __ELF__
#define DECLARE(worker, fact, value)                                                               \
    __asm__ volatile(".set " STRING(FRAMES_OF(worker)) "." #fact ", %c0" : : "i"(value))
#else
#define DECLARE(worker, fact, value) (void)0
#endif

#ifdef NTRU_M4_MEASURED
#define DEFINE_FRAMES(worker, limit) extern const size_t FRAMES_OF(worker)
#else
#define DEFINE_FRAMES(worker, limit) const size_t FRAMES_OF(worker) = limit
#endif

/* Wipes what `worker`, an OWN_FRAME function that has just returned, left on the stack and in the
 * registers, and what an RTOS saved below its frames. `operation` is KEYPAIR, ENC or DEC, and names
 * the STACKBYTES that covers it. SEEDED_ before the first two allows for a seed's stream. */
#define WIPE_AFTER(worker, operation) WIPE(worker, operation, 0)

/* The same for a worker that has arrays of variable length, of so many bytes. The compiler rounds
 * each up to the stack's alignment. */
#define ARRAY_PADDING (4 * __alignof__(long long))
#define WIPE_AFTER_ARRAYS(worker, operation, bytes)                                                \
    do {                                                                                           \
        DECLARE(worker, arrays, 1);                                                                \
        WIPE(worker, operation, (bytes) + ARRAY_PADDING);                                          \
    } while (0)

#define WIPE(worker, operation, arrays)                                                            \
    do {                                                                                           \
        DECLARE(worker, limit, FRAME_LIMIT(operation));                                            \
        DEFINE_FRAMES(worker, FRAME_LIMIT(operation));                                             \
        zero_stack(FRAMES_OF(worker) + (arrays) + NTRU_M4_CONTEXT_BYTES);                          \
    } while (0)

#endif
