# What the library holds. Make and the scripts both read this file, so it keeps to comments and
# to lines of the form `name += words`.

# SCHEME:FAMILY:IMPLEMENTATIONS, the fastest implementation first.
sets += ntruhps2048509:ntru:ref
sets += ntruhps2048677:ntru:ref
sets += ntruhrss701:ntru:ref
sets += ntruhps4096821:ntru:ref

# Implementations that run on any CPU. The others need a Cortex-M4.
portable += ref

# Searched for headers, after crypto_kem/{SCHEME/IMPL,SCHEME,FAMILY/IMPL,FAMILY}.
includes += include common common/arith common/hash

# FAMILY.sources and FAMILY.IMPL.sources are compiled once for each set; % stands for its name.
# FAMILY.shared and FAMILY.IMPL.shared are compiled once for the whole library.
ntru.sources += crypto_kem/ntru/kem.c crypto_kem/ntru/dpke.c
