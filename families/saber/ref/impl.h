/* SPDX-License-Identifier: MIT */
/* ref: portable constant-time C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_KECCAK ntru_m4_keccak_portable
