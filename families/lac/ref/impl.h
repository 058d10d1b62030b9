/* SPDX-License-Identifier: MIT */
/* ref: portable constant-time C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_KECCAK ntru_m4_keccak_portable
#define IMPL_SHA256 ntru_m4_sha256_portable
#define IMPL_AES ntru_m4_aes256_ctr_portable
#define IMPL_AES_PUBLIC ntru_m4_aes256_ctr_portable
