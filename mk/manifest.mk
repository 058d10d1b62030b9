# What the library holds. Make and the scripts both read this file, so it keeps to comments and
# to lines of the form `name += words`.

# SCHEME:FAMILY:IMPLEMENTATIONS, the fastest implementation first.
sets += ntruhps2048509:ntru:tmvp:ref
sets += ntruhps2048677:ntru:tmvp:ref
sets += ntruhrss701:ntru:tmvp:ref
sets += ntruhps4096821:ntru:tmvp:ref

# Implementations that run on any CPU. The others need a Cortex-M4.
portable += ref

# Searched for headers, after crypto_kem/{SCHEME/IMPL,SCHEME,FAMILY/IMPL,FAMILY}.
includes += include common common/arith common/hash

# FAMILY.sources and FAMILY.IMPL.sources are compiled once for each set; % stands for its name.
# FAMILY.shared and FAMILY.IMPL.shared are compiled once for the whole library.
ntru.sources += crypto_kem/ntru/kem.c crypto_kem/ntru/dpke.c crypto_kem/ntru/sample.c
ntru.sources += crypto_kem/ntru/invert_digits.c crypto_kem/ntru/invert_q.c
ntru.sources += crypto_kem/ntru/dpke_public.c crypto_kem/ntru/products_public.c
ntru.shared += common/hash/sha3_256.c

ntru.ref.sources += crypto_kem/ntru/ref/encode.c crypto_kem/ntru/ref/coefficients.c
ntru.ref.sources += crypto_kem/ntru/ref/mul.c
ntru.ref.shared += common/hash/keccak_portable.c common/arith/sort_portable.c
ntru.ref.shared += common/wipe_portable.c

ntru.tmvp.sources += crypto_kem/%/tmvp/chain.S crypto_kem/ntru/tmvp/mul.c
ntru.tmvp.sources += crypto_kem/ntru/thumb/encode.S crypto_kem/ntru/thumb/sample_fixed.S
ntru.tmvp.sources += crypto_kem/ntru/thumb/coefficients.S
ntru.tmvp.sources += crypto_kem/ntru/thumb/mul_digits.c crypto_kem/ntru/thumb/packed_products.S
ntru.tmvp.sources += crypto_kem/ntru/thumb/mul_small.c crypto_kem/ntru/thumb/symmetric.S
ntru.tmvp.shared += common/hash/keccak_thumb.S common/wipe_thumb.S
ntru.tmvp.shared += common/arith/sort_thumb.c common/arith/sort_thumb_passes.S
