/* What the library knows about itself: its version. */
#include "ntru_m4.h"

const char *ntru_m4_version(void) {
    return NTRU_M4_VERSION;
}
