# SPDX-License-Identifier: MIT
# The files of each implementation of Saber. mk/manifest.mk explains the names.

saber.sources += families/saber/kem.c families/saber/pke.c families/saber/encode.c
saber.sources += families/saber/products.c
saber.shared += common/hash/sha3_256.c common/hash/sponge.c

saber.ref.sources += families/saber/ref/ring.c
saber.ref.shared += common/hash/portable/keccak.c

saber.m4f.sources += families/saber/m4f/transform.S families/saber/m4f/multiply.S
saber.m4f.sources += families/saber/m4f/untransform.S families/saber/m4f/halves.c
saber.m4f.shared += families/saber/m4f/twiddles.S common/hash/thumb/keccak.S

saber.avx2.sources += families/saber/avx2/ring.c
saber.avx2.shared += families/saber/avx2/twiddles.c common/hash/avx2/keccak.c
