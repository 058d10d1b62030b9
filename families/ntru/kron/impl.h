/* SPDX-License-Identifier: MIT */
/* kron: products with a small operand by Kronecker substitution, and all else as in tmvp. */
#define IMPL kron
#define IMPL_USES_KRONECKER /* It has mul_short, and gives whole products of ternaries. */
#include "families/ntru/thumb/choices.h"
