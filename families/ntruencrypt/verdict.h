/* SPDX-License-Identifier: MIT */
/* The only thing that NTRUEncrypt declassifies: whether a step must be repeated. */
#ifndef NTRU_M4_EES_VERDICT_H
#define NTRU_M4_EES_VERDICT_H

#include <stdbool.h>

#include "common/base/mask.h"
#include "common/base/secret.h"

/* Makes public whether a mask is set. */
static inline bool reveal(mask_word mask) {
    uint8_t verdict = mask & 1;
    ntru_m4_declassify(&verdict, 1);
    return verdict;
}

#endif
