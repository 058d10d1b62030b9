# SPDX-License-Identifier: MIT
# The files of each implementation of NTTRU. mk/manifest.mk explains the names.

nttru.sources += families/nttru/kem.c families/nttru/pke.c
nttru.shared += common/hash/sha512.c common/base/declassify.c

nttru.ref.sources += families/nttru/ref/ntt.c families/nttru/ref/cubics.c families/nttru/ref/roots.c
nttru.ref.sources += families/nttru/ref/coefficients.c families/nttru/ref/encode.c
nttru.ref.sources += families/nttru/ref/sample.c
nttru.ref.shared += common/hash/portable/sha512.c common/hash/portable/aes256_ctr.c
nttru.ref.shared += common/hash/portable/keccak.c

nttru.neon.sources += families/nttru/neon/ntt.c families/nttru/neon/cubics.c
nttru.neon.sources += families/nttru/neon/twiddles.c families/nttru/neon/coefficients.c
nttru.neon.sources += families/nttru/neon/encode.c families/nttru/neon/sample.c
nttru.neon.shared += common/hash/portable/sha512.c common/hash/neon/aes256_ctr.c
nttru.neon.shared += common/hash/portable/keccak.c
