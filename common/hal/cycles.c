/* DWT_CYCCNT, extended to 64 bits. */
#include "cortex_m4.h"
#include "hal.h"

uint64_t hal_cycles(void) {
    static uint64_t total;

    /* The low half of total is the previous reading. With no branch, every call costs the same. */
    total += DWT_CYCCNT - (uint32_t)total;
    return total;
}
