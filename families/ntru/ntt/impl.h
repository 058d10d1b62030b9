/* SPDX-License-Identifier: MIT */
/* ntt: products with a ternary operand by an NTT, and all else as in tmvp. */
#define IMPL ntt
#include "families/ntru/thumb/choices.h"
#include "ntt_plan.h"
