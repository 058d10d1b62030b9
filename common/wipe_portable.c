#include "secret.h"

OWN_FRAME void ntru_m4_wipe_stack_portable(size_t bytes) {
    const size_t count = bytes / sizeof(uint32_t) + 1;
    volatile uint32_t area[count];
    for (size_t i = 0; i < count; i++) {
        area[i] = 0;
    }
    (void)area;
}
