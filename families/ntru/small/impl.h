/* SPDX-License-Identifier: MIT */
/* small: the least stack and flash, and no FPU register. */
#define IMPL small
#define IMPL_KECCAK ntru_m4_keccak_compact
#define IMPL_SORT ntru_m4_sort_compact
#define IMPL_UNROLL(times) 1
#define IMPL_KEEPS_PACKED 1 /* operands wait packed, and are unpacked again when needed */
#define IMPL_USES_SYMMETRY 0
