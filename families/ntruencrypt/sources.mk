# SPDX-License-Identifier: MIT
# The files of each implementation of NTRUEncrypt. mk/manifest.mk explains the names.

ntruencrypt.serves += ees443ep1 ees587ep1 ees743ep1
ntruencrypt.ref.needs += c

ntruencrypt.sources += families/ntruencrypt/sets.c families/ntruencrypt/keypair.c
ntruencrypt.sources += families/ntruencrypt/sves.c families/ntruencrypt/expand.c
ntruencrypt.sources += families/ntruencrypt/indices.c families/ntruencrypt/mask_generator.c
ntruencrypt.sources += families/ntruencrypt/bit_string.c families/ntruencrypt/ring.c
ntruencrypt.sources += families/ntruencrypt/binary.c families/ntruencrypt/pack.c
ntruencrypt.shared += common/hash/sha256.c common/base/declassify.c

ntruencrypt.avr.sources += families/ntruencrypt/avr/convolve.S families/ntruencrypt/avr/bits.S
ntruencrypt.avr.sources += families/ntruencrypt/avr/sift.S families/ntruencrypt/avr/trits.S
ntruencrypt.avr.shared += common/hash/avr/sha256.S common/base/zero_stack_avr.S

ntruencrypt.ref.sources += families/ntruencrypt/ref/convolve.c families/ntruencrypt/ref/bits.c
ntruencrypt.ref.sources += families/ntruencrypt/ref/sift.c families/ntruencrypt/ref/trits.c
ntruencrypt.ref.shared += common/hash/portable/sha256.c
