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

ntruprime.m4f.sources += families/ntruprime/m4f/mul_q.c families/ntruprime/m4f/invert_q.c
ntruprime.m4f.sources += families/ntruprime/m4f/evaluate.S families/ntruprime/m4f/split.S
ntruprime.m4f.sources += families/ntruprime/m4f/blocks.S families/ntruprime/m4f/jump.S
ntruprime.m4f.sources += families/ntruprime/m4f/split_matrix.S
ntruprime.m4f.sources += crypto_kem/%/m4f/cosets.c families/ntruprime/m4f/mul_mod3.c
ntruprime.m4f.sources += families/ntruprime/m4f/toeplitz_mod3.S families/ntruprime/m4f/invert_mod3.c
ntruprime.m4f.sources += families/ntruprime/m4f/divsteps_mod3.S
ntruprime.m4f.sources += families/ntruprime/m4f/coefficients.S families/ntruprime/m4f/sample.S
ntruprime.m4f.sources += families/ntruprime/m4f/mixed_radix_encode.S
ntruprime.m4f.sources += families/ntruprime/m4f/mixed_radix_decode.S
ntruprime.m4f.shared += common/arith/thumb/sort.c common/arith/thumb/sort_passes.S
ntruprime.m4f.shared += common/hash/thumb/sha512.S common/hash/thumb/aes256_ctr.S
ntruprime.m4f.shared += common/hash/thumb/aes256_ctr_public.S
