# SPDX-License-Identifier: MIT
"""Polynomials as lists of integers, against which the kernels of any family are checked."""

from collections.abc import Mapping, Sequence


def pack(values: Sequence[int], width: int, size: int = 0) -> bytes:
    """Fields of `width` bits, the lowest first, and then zeros up to `size` bytes."""
    bits = "".join(f"{value % (1 << width):0{width}b}" for value in reversed(values))
    return int(f"0{bits}", 2).to_bytes(max(size, -(-len(bits) // 8)), "little")


def unpack(data: bytes, width: int, count: int = 0, signed: bool = True) -> list[int]:
    """The first `count` fields, or else all."""
    sign = 1 << width - 1 if signed else 0
    starts = range(0, width * (count or 8 * len(data) // width), width)
    fields = (
        int.from_bytes(data[at // 8 : (at + width + 7) // 8], "little") >> at % 8 for at in starts
    )
    return [(field + sign) % (1 << width) - sign for field in fields]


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
