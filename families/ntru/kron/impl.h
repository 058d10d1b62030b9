/* SPDX-License-Identifier: MIT */
/* kron: products with a ternary operand by Kronecker substitution, and all else as in tmvp. */
#define IMPL kron
#define IMPL_WHOLE_MOD3 PRIVATE(whole_mod3)
#include "families/ntru/thumb/choices.h"
