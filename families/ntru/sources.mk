# SPDX-License-Identifier: MIT
# The files of each implementation of NTRU. mk/manifest.mk explains the names.

ntru.sources += families/ntru/kem.c families/ntru/sample.c families/ntru/invert_q.c
ntru.sources += families/ntru/dpke_public.c families/ntru/products_public.c
ntru.shared += common/hash/sha3_256.c

# The DPKE, and the inverses mod 2 and 3, of all but small.
ntru.usual += families/ntru/dpke.c families/ntru/dpke_keys.c
ntru.usual += families/ntru/invert_digits.c families/ntru/subfield.c

ntru.ref.sources += $(ntru.usual)
ntru.ref.sources += families/ntru/ref/encode.c families/ntru/ref/coefficients.c
ntru.ref.sources += families/ntru/ref/mul.c families/ntru/ref/mul_digits.c
ntru.ref.sources += families/ntru/ref/schoolbook.c
ntru.ref.shared += common/hash/portable/keccak.c common/arith/portable/sort.c

# What every implementation in Thumb-2 has.
ntru.thumb.sources += families/ntru/thumb/encode.S
ntru.thumb.sources += families/ntru/thumb/coefficients.S families/ntru/thumb/symmetric.S
ntru.thumb.shared += common/hash/thumb/keccak.S

# What kron, tmvp and ntt have besides.
ntru.fast.sources += $(ntru.usual) $(ntru.thumb.sources) crypto_kem/%/tmvp/chain.S
ntru.fast.sources += families/ntru/thumb/mul_digits.c families/ntru/thumb/packed_products.S
ntru.fast.sources += families/ntru/thumb/invert_mod2.c families/ntru/thumb/sample_fixed.S
ntru.fast.shared += $(ntru.thumb.shared) common/arith/thumb/sort.c common/arith/thumb/sort_passes.S
ntru.fast.shared += common/arith/thumb/divsteps_mod2.S

ntru.kron.sources += $(ntru.fast.sources) families/ntru/kron/products.S
ntru.kron.shared += $(ntru.fast.shared)

ntru.tmvp.sources += $(ntru.fast.sources) families/ntru/tmvp/mul.c families/ntru/thumb/mul_small.c
ntru.tmvp.shared += $(ntru.fast.shared)

ntru.ntt.sources += $(ntru.fast.sources) crypto_kem/%/@/ntt.S families/ntru/ntt/mul.c
ntru.ntt.sources += families/ntru/ntt/fold.S families/ntru/thumb/mul_small.c
ntru.ntt.shared += $(ntru.fast.shared)

ntru.small.sources += $(ntru.thumb.sources) families/ntru/tmvp/mul.c
ntru.small.sources += families/ntru/small/mul_digits.c families/ntru/small/products.S
ntru.small.sources += families/ntru/small/invert_digits.c families/ntru/small/widen.c
ntru.small.sources += families/ntru/small/hash.c families/ntru/small/sample_fixed.S
ntru.small.sources += families/ntru/small/dpke.c families/ntru/small/dpke_keys.c
ntru.small.shared += $(ntru.thumb.shared) common/arith/thumb/sort_compact.S

ntru.avx2.sources += $(ntru.usual) families/ntru/avx2/mul.c families/ntru/avx2/mul_ntt.c
ntru.avx2.sources += families/ntru/avx2/mul_mod2.c families/ntru/avx2/mul_mod3.c
ntru.avx2.sources += families/ntru/avx2/mul_mod8.c families/ntru/avx2/coefficients.c
ntru.avx2.sources += families/ntru/avx2/encode.c
ntru.avx2.shared += common/arith/avx2/sort_columns.c common/hash/avx2/keccak.c

ntru.tables += crypto_kem/%/inversion_plan.h
ntru.kron.tables += crypto_kem/%/@/kronecker_plan.inc
ntru.ntt.tables += crypto_kem/%/@/ntt_plan.h crypto_kem/%/@/ntt_twiddles.inc
ntru.avx2.tables += crypto_kem/%/@/tmvp_plan.h crypto_kem/%/@/ntt_plan.h crypto_kem/%/@/ntt_tables.h
