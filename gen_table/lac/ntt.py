# SPDX-License-Identifier: MIT
"""The plan of LAC's product: a negacyclic transform between the edges of families/lac/m4f."""

from collections.abc import Iterator
from itertools import islice

from gen_table.common.bounds import WORD, require
from gen_table.common.emit import include, word_table
from gen_table.common.ntt_bounds import Walk
from gen_table.common.ntt_plan import Plan, Shape, read_plan
from gen_table.common.ntt_twiddles import Twiddles, preamble

Q = 251
BYTE = 255
# The eighth roots of unity are the powers of 24, so they all fit 16 bits.
PRIME = 24**4 + 1
_MIDDLES = {512: (8,), 1024: (4, 4)}


def _lanes(low: int, high: int) -> int:
    return (high << 16) + low % (1 << 16)


class _Twiddles(Twiddles):
    def first_layers(self, half: int) -> tuple[list[int], list[int], list[int]]:
        """The weights of rows 0, 4, 2 and 6; the third layer's exponents; the rings it leaves."""
        _, halves = self.tree(self.shape.blocks, 2)
        c = halves[half]
        (z, *third), rings = self.tree(c, 4)
        return [self.value(e) for e in (0, c, z, z + c)], third, rings

    def halves(self) -> Iterator[tuple[str, list[int]]]:
        """Each half is undone with the forward twiddles of the other."""
        for half in (0, 1):
            weights, third, rings = self.first_layers(half)
            first = [_lanes(*weights[:2]), _lanes(*weights[2:]), *self.pairs(*third)]
            *forward, base = islice(self.middle(rings), len(self.shape.middles) + 1)
            yield from (("first passes", first), *forward, base)
            words = len(first) + sum(len(part) for _, part in forward)
            distance = -(words + 2 * len(base[1]) + 1) if half else 1 + words
            yield "bytes from here to the end of the other half's forward passes", [4 * distance]

    def last_pass(self) -> Iterator[tuple[str, list[int]]]:
        step, scale = self.order // 16, (1 << 32) * pow(self.shape.blocks, -1, self.prime)
        yield "cyclic transform", self.pairs(*(-2 * step * k for k in (1, 2, 3)))
        yield "twists", self.pairs(*(-step * k for k in range(8)), factor=scale)
        yield f"reduction mod {Q}", [(1 << 32) // Q, Q]


class _Walk(Walk):
    """Through the two rows that one twiddle of the third layer makes."""

    def __init__(self, plan: Plan, gain: int, twiddle: int) -> None:
        super().__init__(plan, negacyclic=True)
        self.gain, self.twiddle = gain, abs(twiddle)

    def first_pass(self, operand: str, size: int, small: bool) -> int:
        self.note("first pass, weights", self.gain, limit=1 << 15)
        size *= self.gain
        size += size * self.twiddle if small else self.barrett(size)
        self.note(f"first pass of {operand}, layer 3", size)
        return size


def check_bounds(plan: Plan, weight: int) -> None:
    """Raises PlanError unless any bytes times `weight` coefficients of 1 or -1 come out right."""
    twiddles = _Twiddles(plan)
    walks = [
        _Walk(plan, sum(map(abs, weights)), twiddles.value(exponent))
        for weights, third, _ in map(twiddles.first_layers, (0, 1))
        for exponent in third
    ]
    last = walks[0]
    size = 2 * sum(max(walk.before_last_pass(BYTE), last.barrett(WORD)) for walk in walks)
    coefficient = weight * BYTE
    last.scale(size, coefficient)
    # The fraction of x / Q is off by less than |x|, and has P added.
    last.note("last pass, fraction", coefficient + plan.prime, limit=(1 << 32) // Q)


def advised(n: int) -> Plan:
    return Plan(n, Q, Shape(8, _MIDDLES[n], 8), PRIME)


def first_draft(n: int) -> list[str]:
    headers = include("families/lac/m4f/mul.inc"), include("ntt_twiddles.inc")
    return [
        f"@ The usual NTT for n = {n}.\n",
        *headers,
        f"\n    lac_product {advised(n).arguments}",
    ]


def chosen(path: str, n: int, weight: int) -> Plan:
    """The plan in an ntt.S, once its bounds are checked."""
    plan = read_plan(path, n, Q)
    require(plan.shape.half == n, f"8 times the radices and the degree must be n = {n}")
    check_bounds(plan, weight)
    return plan


def tables(plan: Plan) -> list[str]:
    twiddles = _Twiddles(plan)
    return [
        *preamble(plan),
        *word_table("ntt_twiddles", twiddles.halves()),
        *word_table("ntt_last_twiddles", twiddles.last_pass()),
    ]
