/* SPDX-License-Identifier: MIT */
/* The speed image's own report: each operation once. None takes a time that depends on its inputs,
 * so they are whatever earlier operations left. */
#include "image.h"
#include "operation.h"
#include "print.h"

const char image_name[] = "speed";

bool image_report(void) {
    buffers_misalign(0);
    for (const operation *const *op = operations; *op; op++) {
        const outcome result = operation_run(*op);
        /* A failed generator cuts the call short, which would pass for speed. */
        if (result.returned && result.random_cycles) {
            print("%s: the random generator failed\n", (*op)->name);
            return false;
        }
        print("%s: %llu cycles, %llu more in randombytes, %llu bytes of stack\n", (*op)->name,
              (decimal)result.cycles, (decimal)result.random_cycles, (decimal)result.stack);
    }
    return true;
}
