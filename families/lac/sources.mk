# SPDX-License-Identifier: MIT
# The files of each implementation of LAC. mk/manifest.mk explains the names.

lac.sources += families/lac/kem.c families/lac/pke.c families/lac/expand.c families/lac/bch.c
lac.shared += common/hash/sha256.c common/base/declassify.c

lac.ref.sources += families/lac/ref/mul.c families/lac/ref/shuffle.c families/lac/ref/coefficients.c
lac.ref.sources += families/lac/ref/field.c
lac.ref.shared += common/hash/portable/sha256.c common/hash/portable/aes256_ctr.c
lac.ref.shared += common/hash/portable/keccak.c

lac.m4f.sources += crypto_kem/%/m4f/ntt.S families/lac/m4f/shuffle.c families/lac/m4f/sift.S
lac.m4f.sources += families/lac/m4f/exchanges.S families/lac/m4f/positions.S
lac.m4f.sources += families/lac/m4f/coefficients.c families/lac/m4f/field.S
lac.m4f.shared += common/hash/thumb/sha256.S common/hash/thumb/aes256_ctr.S
lac.m4f.shared += common/hash/thumb/aes256_ctr_public.S
lac.m4f.shared += common/hash/thumb/keccak.S

lac.avx2.sources += families/lac/avx2/mul.c families/lac/avx2/shuffle.c
lac.avx2.sources += families/lac/avx2/coefficients.c families/lac/ref/field.c
lac.avx2.shared += common/hash/portable/sha256.c common/hash/avx2/sha256.c
lac.avx2.shared += common/hash/portable/aes256_ctr.c common/hash/avx2/aes256_ctr.c
lac.avx2.shared += common/hash/avx2/keccak.c

lac.tables += crypto_kem/%/bch_tables.h
lac.m4f.tables += crypto_kem/%/m4f/ntt_twiddles.inc
lac.avx2.tables += crypto_kem/%/@/ntt_plan.h
