# What the library holds. Make, CMake and the scripts read this file, so it keeps to comments and
# to lines of the form `name += words`. A word $(name) stands for an earlier name's words.

# SCHEME:FAMILY:IMPLEMENTATIONS, the fastest implementation first. IMPL_VARIANT is built from the
# sources of IMPL, with the set's folder of that name.
# A source in crypto_kem/SCHEME/IMPL replaces the one of its name in the lists of sources below. A
# build refuses any other source there, and a header that is named like one of the family or the
# library, since the files beside the original would still include that.
sets += ntruhps2048509:ntru:tmvp:ntt:small:avx2:ref
sets += ntruhps2048677:ntru:tmvp:ntt:ntt_1536:small:avx2:ref
sets += ntruhrss701:ntru:tmvp:ntt:ntt_1536:small:avx2:ref
sets += ntruhps4096821:ntru:tmvp:ntt:small:avx2:ref
sets += ntruhps40961229:ntru:ntt:avx2:ref
sets += ntruhrss1373:ntru:ntt:avx2:ref
sets += sntrup653:ntruprime:m4f:ref
sets += sntrup761:ntruprime:m4f:ref
sets += sntrup857:ntruprime:m4f:ref
sets += ntrulpr653:ntruprime:m4f:ref
sets += ntrulpr761:ntruprime:m4f:ref
sets += ntrulpr857:ntruprime:m4f:ref
sets += lac128:lac:m4f:avx2:ref
sets += lac192:lac:m4f:avx2:ref
sets += lac256:lac:m4f:avx2:ref
sets += lightsaber:saber:m4f:avx2:ref
sets += saber:saber:m4f:avx2:ref
sets += firesaber:saber:m4f:avx2:ref
sets += nttru:nttru:neon:ref

# Implementations that run on any CPU.
portable += ref

# Those for servers and gateways, by architecture. All the others need a Cortex-M4.
architectures += x86_64 aarch64
x86_64 += avx2
aarch64 += neon

# IMPL.flags asks for instructions that some CPUs of the architecture lack, and for which
# crypto_kem/fastest.c must test. A shared file gets them only if it is in a folder called IMPL.
avx2.flags += -mavx2 -mbmi -mbmi2 -mpclmul

# Those that need a Cortex-M4, but no FPU.
soft_float += small

# The beginnings of flags that show in no macro, and that the assembly cannot honour: they reserve
# a register, change who saves one, or forbid data among the code. See common/architecture.h.
bars_assembly += -ffixed-r -ffixed-v -ffixed-sb -ffixed-sl -ffixed-fp -ffixed-ip -ffixed-lr
bars_assembly += -fcall-saved- -fcall-used- -msingle-pic-base -mpic-register
bars_assembly += -mpure-code -mexecute-only -mno-unaligned-access -mstrict-align

# The same for flags that keep code out of the FPU's registers.
bars_fpu += -mgeneral-regs-only -mno-implicit-float -ffixed-s -ffixed-d

# Searched for headers, after crypto_kem/{SCHEME/IMPL,SCHEME,FAMILY/IMPL,FAMILY}.
includes += include common common/arith common/hash

# Compiled once, in every build.
library += crypto_kem/kems.c

# NTRUEncrypt is no KEM, and all its sets run on one copy of the code. A build holds the first of
# its implementations that the CPU runs. Headers are searched in crypto_encrypt/{IMPL,.}.
encrypt.sets += ees443ep1 ees587ep1 ees743ep1
encrypt.implementations += avr ref
encrypt.sources += crypto_encrypt/sets.c crypto_encrypt/keypair.c crypto_encrypt/sves.c
encrypt.sources += crypto_encrypt/expand.c crypto_encrypt/indices.c
encrypt.sources += crypto_encrypt/mask_generator.c crypto_encrypt/bit_string.c
encrypt.sources += crypto_encrypt/ring.c crypto_encrypt/binary.c crypto_encrypt/pack.c
encrypt.shared += common/hash/sha256.c common/declassify.c

encrypt.avr.sources += crypto_encrypt/avr/convolve.S crypto_encrypt/avr/bits.S
encrypt.avr.sources += crypto_encrypt/avr/sift.S crypto_encrypt/avr/trits.S
encrypt.avr.shared += common/avr/sha256.S common/avr/wipe.S

encrypt.ref.sources += crypto_encrypt/ref/convolve.c crypto_encrypt/ref/bits.c
encrypt.ref.sources += crypto_encrypt/ref/sift.c crypto_encrypt/ref/trits.c
encrypt.ref.shared += common/hash/sha256_portable.c

# FAMILY.sources and FAMILY.IMPL.sources are compiled once for each set; % stands for the set's
# name, and @ for the implementation's.
# FAMILY.shared and FAMILY.IMPL.shared are compiled once for the whole library.
ntru.sources += crypto_kem/ntru/kem.c crypto_kem/ntru/dpke.c crypto_kem/ntru/sample.c
ntru.sources += crypto_kem/ntru/invert_digits.c crypto_kem/ntru/invert_q.c
ntru.sources += crypto_kem/ntru/dpke_public.c crypto_kem/ntru/products_public.c
ntru.shared += common/hash/sha3_256.c

ntru.ref.sources += crypto_kem/ntru/ref/encode.c crypto_kem/ntru/ref/coefficients.c
ntru.ref.sources += crypto_kem/ntru/ref/mul.c
ntru.ref.sources += crypto_kem/ntru/ref/mul_digits.c crypto_kem/ntru/ref/schoolbook.c
ntru.ref.shared += common/hash/keccak_portable.c common/arith/sort_portable.c

thumb.sources += crypto_kem/ntru/thumb/encode.S crypto_kem/ntru/thumb/sample_fixed.S
thumb.sources += crypto_kem/ntru/thumb/coefficients.S crypto_kem/ntru/thumb/symmetric.S
thumb.shared += common/hash/keccak_thumb.S

fast.sources += $(thumb.sources) crypto_kem/%/tmvp/chain.S crypto_kem/ntru/thumb/mul_small.c
fast.sources += crypto_kem/ntru/thumb/mul_digits.c crypto_kem/ntru/thumb/packed_products.S
fast.shared += $(thumb.shared) common/arith/sort_thumb.c common/arith/sort_thumb_passes.S

ntru.tmvp.sources += $(fast.sources) crypto_kem/ntru/tmvp/mul.c
ntru.tmvp.shared += $(fast.shared)

ntru.ntt.sources += $(fast.sources) crypto_kem/%/@/ntt_plan.S
ntru.ntt.sources += crypto_kem/ntru/ntt/mul.c crypto_kem/ntru/ntt/fold.S
ntru.ntt.shared += $(fast.shared)

ntru.small.sources += $(thumb.sources) crypto_kem/ntru/tmvp/mul.c
ntru.small.sources += crypto_kem/ntru/small/mul_digits.c crypto_kem/ntru/small/products.S
ntru.small.shared += $(thumb.shared) common/arith/sort_compact.S

ntru.avx2.sources += crypto_kem/ntru/avx2/mul.c crypto_kem/ntru/avx2/mul_ntt.c
ntru.avx2.sources += crypto_kem/ntru/avx2/mul_mod2.c crypto_kem/ntru/avx2/mul_mod3.c
ntru.avx2.sources += crypto_kem/ntru/avx2/mul_mod8.c
ntru.avx2.sources += crypto_kem/ntru/avx2/coefficients.c crypto_kem/ntru/avx2/encode.c
ntru.avx2.shared += common/avx2/sort_columns.c common/avx2/keccak.c

ntruprime.sources += crypto_kem/ntruprime/kem.c crypto_kem/ntruprime/hash.c
ntruprime.sources += crypto_kem/ntruprime/streamlined.c crypto_kem/ntruprime/lprime.c
ntruprime.shared += common/hash/sha512.c common/declassify.c

ntruprime.ref.sources += crypto_kem/ntruprime/ref/mul_q.c crypto_kem/ntruprime/ref/invert_q.c
ntruprime.ref.sources += crypto_kem/ntruprime/ref/mul_mod3.c crypto_kem/ntruprime/ref/invert_mod3.c
ntruprime.ref.sources += crypto_kem/ntruprime/ref/coefficients.c crypto_kem/ntruprime/ref/sample.c
ntruprime.ref.sources += crypto_kem/ntruprime/ref/mixed_radix.c
ntruprime.ref.shared += common/hash/sha512_portable.c common/hash/aes256_ctr_portable.c
ntruprime.ref.shared += common/arith/sort_portable.c

ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/mul_q.c crypto_kem/ntruprime/m4f/invert_q.c
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/evaluate.S crypto_kem/ntruprime/m4f/split.S
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/blocks.S crypto_kem/ntruprime/m4f/jump.S
ntruprime.m4f.sources += crypto_kem/%/m4f/cosets.c
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/mul_mod3.c crypto_kem/ntruprime/m4f/toeplitz_mod3.S
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/invert_mod3.c crypto_kem/ntruprime/m4f/divsteps_mod3.S
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/coefficients.S crypto_kem/ntruprime/m4f/sample.S
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/mixed_radix_encode.S
ntruprime.m4f.sources += crypto_kem/ntruprime/m4f/mixed_radix_decode.S
ntruprime.m4f.shared += common/arith/sort_thumb.c common/arith/sort_thumb_passes.S
ntruprime.m4f.shared += common/hash/sha512_thumb.S
ntruprime.m4f.shared += common/hash/aes256_ctr_thumb.S common/hash/aes256_ctr_public.S

lac.sources += crypto_kem/lac/kem.c crypto_kem/lac/pke.c crypto_kem/lac/expand.c crypto_kem/lac/bch.c
lac.shared += common/hash/sha256.c common/declassify.c

lac.ref.sources += crypto_kem/lac/ref/mul.c crypto_kem/lac/ref/shuffle.c
lac.ref.sources += crypto_kem/lac/ref/coefficients.c crypto_kem/lac/ref/field.c
lac.ref.shared += common/hash/sha256_portable.c common/hash/aes256_ctr_portable.c

lac.m4f.sources += crypto_kem/%/m4f/ntt_plan.S
lac.m4f.sources += crypto_kem/lac/m4f/shuffle.c crypto_kem/lac/m4f/sift.S
lac.m4f.sources += crypto_kem/lac/m4f/exchanges.S crypto_kem/lac/m4f/positions.S
lac.m4f.sources += crypto_kem/lac/m4f/coefficients.c crypto_kem/lac/m4f/field.S
lac.m4f.shared += common/hash/sha256_thumb.S
lac.m4f.shared += common/hash/aes256_ctr_thumb.S common/hash/aes256_ctr_public.S

lac.avx2.sources += crypto_kem/lac/avx2/mul.c crypto_kem/lac/avx2/shuffle.c
lac.avx2.sources += crypto_kem/lac/avx2/coefficients.c crypto_kem/lac/ref/field.c
lac.avx2.shared += common/hash/sha256_portable.c common/avx2/sha256.c
lac.avx2.shared += common/hash/aes256_ctr_portable.c common/avx2/aes256_ctr.c

saber.sources += crypto_kem/saber/kem.c crypto_kem/saber/pke.c crypto_kem/saber/encode.c
saber.sources += crypto_kem/saber/products.c
saber.shared += common/hash/sha3_256.c common/hash/sponge.c

saber.ref.sources += crypto_kem/saber/ref/ring.c
saber.ref.shared += common/hash/keccak_portable.c

saber.m4f.sources += crypto_kem/saber/m4f/transform.S crypto_kem/saber/m4f/multiply.S
saber.m4f.sources += crypto_kem/saber/m4f/untransform.S crypto_kem/saber/m4f/halves.c
saber.m4f.shared += crypto_kem/saber/m4f/twiddles.S
saber.m4f.shared += common/hash/keccak_thumb.S

saber.avx2.sources += crypto_kem/saber/avx2/ring.c
saber.avx2.shared += crypto_kem/saber/avx2/twiddles.c common/avx2/keccak.c

nttru.sources += crypto_kem/nttru/kem.c crypto_kem/nttru/pke.c
nttru.shared += common/hash/sha512.c common/declassify.c

nttru.ref.sources += crypto_kem/nttru/ref/ntt.c crypto_kem/nttru/ref/cubics.c
nttru.ref.sources += crypto_kem/nttru/ref/roots.c crypto_kem/nttru/ref/coefficients.c
nttru.ref.sources += crypto_kem/nttru/ref/encode.c crypto_kem/nttru/ref/sample.c
nttru.ref.shared += common/hash/sha512_portable.c common/hash/aes256_ctr_portable.c

nttru.neon.sources += crypto_kem/nttru/neon/ntt.c crypto_kem/nttru/neon/cubics.c
nttru.neon.sources += crypto_kem/nttru/neon/twiddles.c crypto_kem/nttru/neon/coefficients.c
nttru.neon.sources += crypto_kem/nttru/neon/encode.c crypto_kem/nttru/neon/sample.c
nttru.neon.shared += common/hash/sha512_portable.c common/neon/aes256_ctr_neon.c
