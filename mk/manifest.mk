# SPDX-License-Identifier: MIT
# What the library holds. plan.mk interprets this file, for Make, CMake and the scripts alike.
#
# families/FAMILY/sources.mk lists each family's files:
#
#   FAMILY.sources, FAMILY.IMPL.sources  These are compiled once for each set. In a path, % stands
#                                        for the set's name and @ for the implementation's.
#   FAMILY.shared, FAMILY.IMPL.shared    These are compiled once for the whole library.
#   FAMILY.tables, FAMILY.IMPL.tables    gen_table writes these for each set, and sources include them.
#   FAMILY.serves                        These sets, which are no KEMs, all run on one copy of the
#                                        code. The family then stands for them in the list below.
#
# IMPL_VARIANT is built from the files of IMPL, and those in crypto_kem/SCHEME/IMPL_VARIANT. A source
# in such a folder replaces the listed one of its name, and an impl.h the family's. A build refuses
# any other source there, and a header that is named like another, since nothing would use them.

# SCHEME:FAMILY:IMPLEMENTATIONS, the fastest implementation first.
sets += ntruhps2048509:ntru:kron:tmvp:ntt:small:tmvp_432:avx2:ref
sets += ntruhps2048677:ntru:kron:tmvp:ntt:ntt_1536:small:tmvp_432:avx2:ref
sets += ntruhrss701:ntru:kron:tmvp:ntt:ntt_1536:small:tmvp_432:avx2:ref
sets += ntruhps4096821:ntru:kron:tmvp:ntt:small:tmvp_432:avx2:ref
sets += ntruhps40961229:ntru:kron:ntt:avx2:ref
sets += ntruhrss1373:ntru:ntt:avx2:ref
sets += sntrup653:ntruprime:m4f:small:ref
sets += sntrup761:ntruprime:m4f:small:ref
sets += sntrup857:ntruprime:m4f:small:ref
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
sets += ntruencrypt:ntruencrypt:avr:ref

# What an implementation needs of the CPU, if that is not a Cortex-M4 with its `fpu`. A family may
# differ, by FAMILY.IMPL.needs. common/base/architecture.h defines the words.
ref.needs += int32
small.needs += dsp
avx2.needs += x86_64
neon.needs += aarch64
avr.needs += avr

# IMPL.flags asks for instructions that some CPUs of an architecture lack, and for which
# common/kem/plain_names.c must test. A shared file gets them only if it is in a folder called IMPL.
flagged += avx2
avx2.flags += -mavx2 -mbmi -mbmi2 -mpclmul

# The beginnings of flags that show in no macro, and that the assembly cannot honour: they reserve
# a register, change who saves one, or forbid data among the code. See common/base/architecture.h.
bars_assembly += -ffixed-r -ffixed-v -ffixed-sb -ffixed-sl -ffixed-fp -ffixed-ip -ffixed-lr
bars_assembly += -fcall-saved- -fcall-used- -msingle-pic-base -mpic-register
bars_assembly += -mpure-code -mexecute-only -mno-unaligned-access -mstrict-align

# The same for flags that keep code out of the FPU's registers.
bars_fpu += -mgeneral-regs-only -mno-implicit-float -ffixed-s -ffixed-d

# Every source finds headers by their paths from these folders.
includes += . include

# What every KEM has, besides its family's files. Each implementation lists a Keccak for it.
kem.sources += common/kem/self_test.c
kem.shared += common/hash/shake256.c
kem.tables += crypto_kem/%/self_test_digest.h

# Compiled once, in every build.
library += common/kem/table.c
