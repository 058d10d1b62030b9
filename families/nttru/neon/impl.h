/* SPDX-License-Identifier: MIT */
/* neon: C with intrinsics, for AArch64 servers and gateways. */

#define IMPL neon
#define IMPL_KECCAK ntru_m4_keccak_portable
#define IMPL_SHA512 ntru_m4_sha512_portable
#define IMPL_AES ntru_m4_aes256_ctr_neon
