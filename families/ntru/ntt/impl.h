/* ntt: products with a ternary operand by an NTT, and all else as in tmvp. */
#include "families/ntru/thumb/choices.h"
#include "ntt_plan.h" /* names IMPL, since each length of a set is an implementation */
