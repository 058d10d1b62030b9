# SPDX-License-Identifier: MIT
"""Modular arithmetic."""

from math import isqrt

R = 1 << 16  # Montgomery's factor for 16-bit values


def centred(x: int, modulus: int) -> int:
    return (x + modulus // 2) % modulus - modulus // 2


def quotient(w: int, modulus: int, bits: int) -> int:
    """w / modulus, rounded to a fraction of so many bits: Barrett's companion of a factor."""
    return ((w << bits) + modulus // 2) // modulus


def word_twiddles(prime: int, *factors: int) -> list[int]:
    """Each factor and its quotient, as common/arith/thumb/ntt_butterfly.inc takes them."""
    return [x for w in (centred(f, prime) for f in factors) for x in (w, quotient(w, prime, 32))]


def is_prime(number: int) -> bool:
    return number > 1 and all(number % d for d in range(2, isqrt(number) + 1))
