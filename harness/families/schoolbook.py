# SPDX-License-Identifier: MIT
"""Polynomials as lists of integers, against which the kernels of any family are checked."""

from collections.abc import Mapping, Sequence


def pack(values: Sequence[int], width: int, size: int = 0) -> bytes:
    """Fields of `width` bits, the lowest first, and then zeros up to `size` bytes."""
    number = sum(value % (1 << width) << width * place for place, value in enumerate(values))
    return number.to_bytes(max(size, -(-width * len(values) // 8)), "little")


def unpack(data: bytes, width: int, count: int = 0, signed: bool = True) -> list[int]:
    """The first `count` fields, or else all."""
    number, sign = int.from_bytes(data, "little"), 1 << width - 1 if signed else 0
    places = range(count or 8 * len(data) // width)
    return [((number >> width * place) + sign) % (1 << width) - sign for place in places]


def reduced(a: Sequence[int], modulus: int) -> list[int]:
    return [value % modulus for value in a]


def product(a: Sequence[int], b: Sequence[int], modulus: int, top: Mapping[int, int]) -> list[int]:
    """Reduced, in the ring where x^n has the coefficients that `top` gives by their powers."""
    n = len(a)
    # With 64 bits for each coefficient, the product of two integers is that of the polynomials.
    x, y = (int.from_bytes(pack(reduced(each, modulus), 64), "little") for each in (a, b))
    wide = unpack((x * y).to_bytes(16 * n, "little"), 64)
    for excess in reversed(range(n)):
        for power, factor in top.items():
            wide[excess + power] += factor * wide[excess + n]
    return reduced(wide[:n], modulus)
