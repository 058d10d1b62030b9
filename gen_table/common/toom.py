# SPDX-License-Identifier: MIT
"""Derive TMVP splits as transposed Toom evaluations.

With the vector's blocks reversed, row i of a k-way split is the sum over j of A[i + j] u[j]. For
any 2k - 1 points p, that is the sum over p of p^i U(p) (L_p . A), with L_p the Lagrange polynomial.
The kernels apply L_p's numerator, the filter, to the matrix, and its denominator to the product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gen_table.common.emit import commas, macro
from gen_table.common.modular import R


class Point(NamedTuple):
    """top / bottom; infinity is 1 / 0."""

    top: int
    bottom: int = 1

    def __str__(self) -> str:
        return str(Fraction(self.top, self.bottom)) if self.bottom else "inf"

    def powers(self, count: int) -> list[int]:
        """1, p, p^2 and so on, times the power of `bottom` that makes them whole."""
        return [self.top**i * self.bottom ** (count - 1 - i) for i in range(count)]


def twos(value: int) -> int:
    """How often 2 divides a non-zero value."""
    return (value & -value).bit_length() - 1


@dataclass(frozen=True)
class Split:
    points: tuple[Point, ...]
    """In the order of the kernel's slots."""

    @property
    def ways(self) -> int:
        return (len(self.points) + 1) // 2

    @property
    def products(self) -> int:
        return len(self.points)

    def filter(self, point: Point) -> list[int]:
        """The polynomial that vanishes at every other point, from its constant term up."""
        result = [1] + [0] * (len(self.points) - 1)
        for other in self.points:
            if other != point and other.bottom:
                shifted = [0, *result[:-1]]
                result = [
                    other.bottom * high - other.top * low
                    for high, low in zip(shifted, result, strict=True)
                ]
        return result

    def divisor(self, point: Point) -> int:
        powers = point.powers(len(self.points))
        return sum(c * power for c, power in zip(self.filter(point), powers, strict=True))

    @property
    def lost_bits(self) -> int:
        """Even divisors have no inverse mod 2^16, so the product comes times 2^lost_bits."""
        return max(twos(self.divisor(point)) for point in self.points)

    def scale(self, point: Point) -> int:
        """2^lost_bits / divisor, mod 2^16."""
        ratio = Fraction(1 << self.lost_bits, self.divisor(point))
        return ratio.numerator * pow(ratio.denominator, -1, R) % R

    def __str__(self) -> str:
        lines = [f"TMVP-{self.ways}: {len(self.points)} products, {self.lost_bits} bits lost"]
        for point in self.points:
            powers = point.powers(self.ways)
            matrix = _combination(self.filter(point), "A")
            vector = _combination(powers[::-1], "B")
            lines.append(f"  P({point}) = ({matrix}) / {self.divisor(point)} * ({vector})")
            lines.append(f"      into the rows with weights {powers}")
        return "\n".join(lines)


class Term(NamedTuple):
    """A product's weights on the matrix's blocks, on the vector's, and in the rows."""

    matrix: tuple[int, ...]
    vector: tuple[int, ...]
    rows: tuple[int, ...]


@dataclass(frozen=True)
class LosslessSplit:
    """A formula that spends more products than Toom's, and divides by nothing."""

    terms: tuple[Term, ...]
    """In the order of the kernel's slots."""
    lost_bits = 0

    @property
    def ways(self) -> int:
        return len(self.terms[0].rows)

    @property
    def products(self) -> int:
        return len(self.terms)

    def __str__(self) -> str:
        lines = [f"TMVP-{self.ways}L: {self.products} products, 0 bits lost"]
        for slot, (matrix, vector, rows) in enumerate(self.terms):
            factors = f"({_combination(matrix, 'A')}) * ({_combination(vector, 'B')})"
            lines += [f"  P{slot} = {factors}", f"      into the rows with weights {list(rows)}"]
        return "\n".join(lines)


def _combination(weights: Sequence[int], letter: str) -> str:
    def factor(weight: int) -> str:
        return {1: "+", -1: "-"}.get(weight, f"{weight:+}")

    return " ".join(f"{factor(w)}{letter}{i}" for i, w in enumerate(weights) if w).lstrip("+")


def _split(*points: int | tuple[int, int]) -> Split:
    return Split(tuple(Point(p) if isinstance(p, int) else Point(*p) for p in points))


INFINITY = (1, 0)
SPLITS = {
    2: _split(INFINITY, 0, 1),
    3: _split(INFINITY, 2, 0, 1, -1),
    4: _split(INFINITY, 1, -1, 0, 2, -2, (-1, 2)),
    5: _split(INFINITY, 1, -1, -3, 0, 2, -2, (1, 2), (-1, 2)),
    6: _split(INFINITY, 1, -1, 3, -3, 0, 2, -2, (1, 2), (-1, 2), 4),
}
# Paksoy and Cenk's TMVP-3.
LOSSLESS_3 = LosslessSplit(
    (
        Term((0, 0, 1, 1, 1), (1, 0, 0), (0, 0, 1)),
        Term((0, 1, 1, 1, 0), (0, 1, 0), (0, 1, 0)),
        Term((1, 1, 1, 0, 0), (0, 0, 1), (1, 0, 0)),
        Term((0, 1, 0, 0, 0), (0, 1, -1), (1, -1, 0)),
        Term((0, 0, 1, 0, 0), (1, 0, -1), (1, 0, -1)),
        Term((0, 0, 0, 1, 0), (1, -1, 0), (0, 1, -1)),
    )
)


def scales() -> list[str]:
    """The constants of the split macros."""
    lines = [f".set TMVP{ways}_LOST, {split.lost_bits}" for ways, split in SPLITS.items()]
    lines += ["", f".set TMVP_THIRD, {pow(3, -1, R):#06x}"]
    for ways in (4, 5, 6):
        split = SPLITS[ways]
        lines.append("")
        for slot, point in enumerate(split.points):
            ratio = f"{1 << split.lost_bits} / {split.divisor(point)}"
            name = f"TMVP{ways}_SCALE_{slot}"
            lines.append(f".set {name}, {split.scale(point):#06x}  @ {ratio}, at {point}")
    taps = map(SPLITS[5].filter, SPLITS[5].points)
    filters = (f".hword {commas([first or last, *inner])}" for first, *inner, last in taps)
    legend = "@ Each slot's filter: tap 0 or else tap 8, and then the taps 1 to 7."
    return lines + macro("tmvp5_filters", [legend, *filters])
