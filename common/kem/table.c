/* SPDX-License-Identifier: MIT */
/* What the library says about itself: its version, and the table of its sets. */
#include "common/base/same_string.h"
#include "ntru_m4.h"

const char *ntru_m4_version(void) {
    return NTRU_M4_VERSION;
}

#ifdef __AVR__
#define DESCRIPTOR(set) /* the KEMs need an int of 32 bits */
#else
#define DESCRIPTOR(set) &set##_kem,
#endif
const ntru_m4_kem *const ntru_m4_kems[] = {NTRU_M4_FOR_EACH_SET(DESCRIPTOR) NULL};

const ntru_m4_kem *ntru_m4_find_kem(const ntru_m4_kem *const *table, const char *name) {
    while (*table && !same_string((*table)->name, name)) {
        table++;
    }
    return *table;
}
