/* SPDX-License-Identifier: MIT */
/* ref: portable constant-time C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_KECCAK ntru_m4_keccak_portable
#define IMPL_SHA512 ntru_m4_sha512_portable
#define IMPL_AES ntru_m4_aes256_ctr_portable
#define IMPL_AES_PUBLIC ntru_m4_aes256_ctr_portable
