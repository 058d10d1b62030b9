/* SPDX-License-Identifier: MIT */
/* m4f: tuned for a Cortex-M4 with an FPU. */
#define IMPL m4f
#define IMPL_KECCAK ntru_m4_keccak_thumb
