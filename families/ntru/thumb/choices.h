/* SPDX-License-Identifier: MIT */
/* What the impl.h of kron, tmvp and ntt have in common. */
#define IMPL_KECCAK ntru_m4_keccak_thumb
#define IMPL_SORT ntru_m4_sort_rows
#define IMPL_UNROLL(times) times
#define IMPL_KEEPS_PACKED 0
#define IMPL_USES_SYMMETRY 1
#define IMPL_HAS_OWN_INVERSE_MOD2
