/* SPDX-License-Identifier: MIT */
/* small: the least stack and flash, and no FPU register. It serves Streamlined NTRU Prime alone. */
#define IMPL small
#define IMPL_KECCAK ntru_m4_keccak_thumb
#define IMPL_SHA512 ntru_m4_sha512_thumb
#define IMPL_SORT ntru_m4_sort_compact
#define IMPL_UNROLL(times) 1
#define IMPL_USES_FPU 0
#define IMPL_SAVES_STACK 1
