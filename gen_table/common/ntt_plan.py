# SPDX-License-Identifier: MIT
"""A plan for the NTT of common/arith/thumb/ntt.inc, and how a set's ntt.S states it."""

import re
from dataclasses import dataclass
from math import prod

from gen_table.common.bounds import require
from gen_table.common.emit import commas
from gen_table.common.modular import is_prime
from harness.project import ROOT

EDGES, RADICES, PASSES, DEGREES = (6, 8), (4, 8), range(1, 5), range(2, 16)


@dataclass(frozen=True)
class Shape:
    """Each half of the transform goes through the edge pass, then the middle ones."""

    edge: int
    middles: tuple[int, ...]
    degree: int
    """Of the base multiplication."""

    @property
    def blocks(self) -> int:
        """In one half."""
        return self.edge * prod(self.middles)

    @property
    def half(self) -> int:
        return self.blocks * self.degree

    @property
    def length(self) -> int:
        return 2 * self.half

    @property
    def estimate(self) -> int:
        """Modelled cycles, from the costs for each coefficient that profiles show."""
        passes = {6: 25, 8: 30}[self.edge] + sum({4: 22, 8: 33}[radix] for radix in self.middles)
        strips = -(-self.degree // 4)
        base = self.degree + 2 * strips + 9 + 18 / self.degree
        return round(self.length * (passes + base + 4))

    def __str__(self) -> str:
        factors = " x ".join(map(str, (2, self.edge, *self.middles)))
        return f"{self.length} = {factors} points of degree {self.degree}"


@dataclass(frozen=True)
class Plan:
    n: int
    q: int
    shape: Shape
    prime: int
    reduce: int = 0
    """Bit i asks the inverse of middle pass i to reduce its sums."""

    def __post_init__(self) -> None:
        shape, order = self.shape, 2 * self.shape.blocks
        require(shape.edge in EDGES and shape.degree in DEGREES, "no kernel has such a shape")
        is_known = len(shape.middles) in PASSES and set(shape.middles) <= set(RADICES)
        require(is_known, "a plan has one to four middle passes, of radix 4 or 8")
        is_fit = is_prime(self.prime) and self.prime % order == 1
        require(is_fit, f"{self.prime} is not a prime of the form {order} k + 1")

    @property
    def arguments(self) -> str:
        """Those that ntt_product and lac_product both take."""
        shape = self.shape
        return f'prime={self.prime}, middle="{commas(shape.middles)}", degree={shape.degree}'


def read_plan(path: str, n: int, q: int) -> Plan:
    """From the call of ntt_product, or of lac_product, whose edge is always 8."""
    source = re.sub(r"@.*|\\\n", "", (ROOT / path).read_text())
    call = "".join(re.findall(r"^\s*(?:ntt|lac)_product\b(.*)", source, re.MULTILINE))
    given = {"edge": "8", "reduce": "0"} | dict(re.findall(r'(\w+) *= *("[\d, ]+"|\d+\b)', call))
    require(given.keys() >= {"prime", "middle", "degree"}, "write out prime=, middle= and degree=")
    middles = tuple(map(int, re.findall(r"\d+", given["middle"])))
    shape = Shape(int(given["edge"]), middles, int(given["degree"]))
    return Plan(n, q, shape, int(given["prime"]), int(given["reduce"]))
