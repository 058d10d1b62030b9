/* SPDX-License-Identifier: MIT */
/* avx2: C with intrinsics, for x86-64 servers and gateways. */

#define IMPL avx2
#define IMPL_KECCAK ntru_m4_keccak_x86_64
#define IMPL_SHA256 ntru_m4_sha256_x86_64
#define IMPL_AES ntru_m4_aes256_ctr_x86_64
#define IMPL_AES_PUBLIC ntru_m4_aes256_ctr_x86_64
