/* SPDX-License-Identifier: MIT */
/* kron: products with a small operand by Kronecker substitution, and all else as in tmvp. */
#define IMPL kron
#define IMPL_USES_KRONECKER /* It has mul_short, and mul_small and mul_mod3 give whole products.   \
                             */
#include "families/ntru/thumb/choices.h"
