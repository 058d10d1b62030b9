/* SPDX-License-Identifier: MIT */
/* tmvp: every product mod q by Toeplitz splits over SIMD leaves. */
#define IMPL tmvp
#include "families/ntru/thumb/choices.h"
