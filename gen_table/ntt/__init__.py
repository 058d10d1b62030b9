"""Plans for the NTT of common/arith/thumb/ntt.inc: their shape, prime, bounds and twiddles."""
