/* SPDX-License-Identifier: MIT */
#include "random.h"

#include "common/base/random_hook.h"
#include "common/hal/hal.h"

static random_source *substitute;
static uint64_t spent;

void random_use(random_source *source) {
    substitute = source;
}

uint64_t random_cycles(void) {
    return spent;
}

int NTRU_M4_RANDOMBYTES(uint8_t *out, size_t len) {
    const uint64_t start = hal_cycles();
    const int failed = substitute ? substitute(out, len) : hal_random(out, len);
    spent += hal_cycles() - start;
    return failed;
}
