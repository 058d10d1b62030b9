# SPDX-License-Identifier: MIT
"""Modular arithmetic."""

from math import isqrt

R = 1 << 16  # Montgomery's factor for 16-bit values

Matrix = list[list[int]]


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


def order(base: int, prime: int) -> int:
    """Of a base that the prime does not divide."""
    return next(k for k in range(1, prime) if pow(base, k, prime) == 1)


def inverse(matrix: Matrix, q: int) -> Matrix:
    size = len(matrix)
    rows = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        rows.insert(i, rows.pop(next(j for j in range(i, size) if rows[j][i] % q)))
        pivot = [x * pow(rows[i][i], -1, q) % q for x in rows[i]]
        rows = [[(x - row[i] * y) % q for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
