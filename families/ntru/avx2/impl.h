/* SPDX-License-Identifier: MIT */
/* avx2: C with intrinsics, for x86-64 servers and gateways. */

#define IMPL avx2
#define IMPL_KECCAK ntru_m4_keccak_x86_64
#define IMPL_UNROLL(times) times
#define IMPL_KEEPS_PACKED 0
#define IMPL_USES_SYMMETRY 0
