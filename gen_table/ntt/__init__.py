"""Plans for the NTT of common/arith/ntt.inc: their shape, prime, bounds and twiddles."""
