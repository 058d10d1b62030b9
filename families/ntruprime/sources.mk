# SPDX-License-Identifier: MIT
# The files of each implementation of NTRU Prime. mk/manifest.mk explains the names.

ntruprime.sources += families/ntruprime/kem.c families/ntruprime/hash.c
ntruprime.sources += families/ntruprime/streamlined.c families/ntruprime/lprime.c
ntruprime.shared += common/hash/sha512.c common/base/declassify.c

ntruprime.ref.sources += families/ntruprime/ref/mul_q.c families/ntruprime/ref/invert_q.c
ntruprime.ref.sources += families/ntruprime/ref/mul_mod3.c families/ntruprime/ref/invert_mod3.c
ntruprime.ref.sources += families/ntruprime/ref/coefficients.c families/ntruprime/ref/sample.c
ntruprime.ref.sources += families/ntruprime/ref/mixed_radix.c
ntruprime.ref.shared += common/hash/portable/sha512.c common/hash/portable/aes256_ctr.c
ntruprime.ref.shared += common/arith/portable/sort.c
ntruprime.ref.shared += common/hash/portable/keccak.c

# What both implementations in Thumb-2 have.
ntruprime.thumb.sources += crypto_kem/%/thumb/cosets.c families/ntruprime/thumb/combine.S
ntruprime.thumb.sources += families/ntruprime/thumb/split.S families/ntruprime/thumb/blocks.S
ntruprime.thumb.sources += families/ntruprime/thumb/invert_q.c families/ntruprime/thumb/jump.S
ntruprime.thumb.sources += families/ntruprime/thumb/split_matrix.S
ntruprime.thumb.sources += families/ntruprime/thumb/invert_mod3.c
ntruprime.thumb.sources += families/ntruprime/thumb/divsteps_mod3.S
ntruprime.thumb.sources += families/ntruprime/thumb/coefficients.S families/ntruprime/thumb/sample.S
ntruprime.thumb.sources += families/ntruprime/thumb/mixed_radix_encode.S
ntruprime.thumb.sources += families/ntruprime/thumb/mixed_radix_decode.S

ntruprime.m4f.sources += $(ntruprime.thumb.sources) families/ntruprime/m4f/mul_q.c
ntruprime.m4f.sources += families/ntruprime/m4f/evaluate.S
ntruprime.m4f.sources += families/ntruprime/m4f/mul_mod3.c families/ntruprime/m4f/toeplitz_mod3.S
ntruprime.m4f.shared += common/arith/thumb/sort.c common/arith/thumb/sort_passes.S
ntruprime.m4f.shared += common/hash/thumb/sha512.S common/hash/thumb/aes256_ctr.S
ntruprime.m4f.shared += common/hash/thumb/aes256_ctr_public.S
ntruprime.m4f.shared += common/hash/thumb/keccak.S

ntruprime.small.sources += $(ntruprime.thumb.sources) families/ntruprime/small/mul.c
ntruprime.small.sources += families/ntruprime/small/evaluate.S
ntruprime.small.shared += common/arith/thumb/sort_compact.S common/hash/thumb/sha512.S
ntruprime.small.shared += common/hash/thumb/keccak.S
