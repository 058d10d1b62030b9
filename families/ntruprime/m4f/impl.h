/* SPDX-License-Identifier: MIT */
/* m4f: tuned for a Cortex-M4 with an FPU. */
#define IMPL m4f
#define IMPL_KECCAK ntru_m4_keccak_thumb
#define IMPL_SHA512 ntru_m4_sha512_thumb
#define IMPL_AES ntru_m4_aes256_ctr_thumb
#define IMPL_AES_PUBLIC ntru_m4_aes256_ctr_public
#define IMPL_UNROLL(times) times
#define IMPL_USES_FPU 1
#define IMPL_SAVES_STACK 0
