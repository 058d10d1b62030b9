/* SPDX-License-Identifier: MIT */
/* ref: portable constant-time C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_KECCAK ntru_m4_keccak_portable
#define IMPL_UNROLL(times) times
#define IMPL_KEEPS_PACKED 0
#define IMPL_USES_SYMMETRY 1
