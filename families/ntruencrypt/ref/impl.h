/* SPDX-License-Identifier: MIT */
/* ref: portable C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_SHA256 ntru_m4_sha256_portable
