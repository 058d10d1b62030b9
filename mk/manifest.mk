# What the library holds. Make and the scripts both read this file, so it keeps to comments and
# to lines of the form `name += words`. A word $(name) stands for an earlier name's words.

# SCHEME:FAMILY:IMPLEMENTATIONS, the fastest implementation first. IMPL_VARIANT is built from the
# sources of IMPL, with the set's folder of that name.
sets += ntruhps2048509:ntru:tmvp:ntt:ref
sets += ntruhps2048677:ntru:tmvp:ntt:ntt_1536:ref
sets += ntruhrss701:ntru:tmvp:ntt:ntt_1536:ref
sets += ntruhps4096821:ntru:tmvp:ntt:ref
sets += ntruhps40961229:ntru:ntt:ref
sets += ntruhrss1373:ntru:ntt:ref

# Implementations that run on any CPU. The others need a Cortex-M4.
portable += ref

# Searched for headers, after crypto_kem/{SCHEME/IMPL,SCHEME,FAMILY/IMPL,FAMILY}.
includes += include common common/arith common/hash

# FAMILY.sources and FAMILY.IMPL.sources are compiled once for each set; % stands for the set's
# name, and @ for the implementation's.
# FAMILY.shared and FAMILY.IMPL.shared are compiled once for the whole library.
ntru.sources += crypto_kem/ntru/kem.c crypto_kem/ntru/dpke.c crypto_kem/ntru/sample.c
ntru.sources += crypto_kem/ntru/invert_digits.c crypto_kem/ntru/invert_q.c
ntru.sources += crypto_kem/ntru/dpke_public.c crypto_kem/ntru/products_public.c
ntru.shared += common/hash/sha3_256.c

ntru.ref.sources += crypto_kem/ntru/ref/encode.c crypto_kem/ntru/ref/coefficients.c
ntru.ref.sources += crypto_kem/ntru/ref/mul.c
ntru.ref.shared += common/hash/keccak_portable.c common/arith/sort_portable.c
ntru.ref.shared += common/wipe_portable.c

thumb.sources += crypto_kem/%/tmvp/chain.S crypto_kem/ntru/thumb/mul_small.c
thumb.sources += crypto_kem/ntru/thumb/mul_digits.c crypto_kem/ntru/thumb/packed_products.S
thumb.sources += crypto_kem/ntru/thumb/encode.S crypto_kem/ntru/thumb/sample_fixed.S
thumb.sources += crypto_kem/ntru/thumb/coefficients.S crypto_kem/ntru/thumb/symmetric.S
thumb.shared += common/hash/keccak_thumb.S common/wipe_thumb.S
thumb.shared += common/arith/sort_thumb.c common/arith/sort_thumb_passes.S

ntru.tmvp.sources += $(thumb.sources) crypto_kem/ntru/tmvp/mul.c
ntru.tmvp.shared += $(thumb.shared)

ntru.ntt.sources += $(thumb.sources) crypto_kem/%/@/ntt_plan.S
ntru.ntt.sources += crypto_kem/ntru/ntt/mul.c crypto_kem/ntru/ntt/fold.S
ntru.ntt.shared += $(thumb.shared)
