# SPDX-License-Identifier: MIT
"""The constants of NTRU Prime's transform mod q, and the worst cases of its kernels.

families/ntruprime/m4f/rows.h describes the transform.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from gen_table.common.bounds import HALFWORD, WORD, fit, halfword_montgomery
from gen_table.common.emit import braces, include, row, rows, table
from gen_table.common.modular import R, centred, quotient

Matrix = list[list[int]]


def inverse(matrix: Matrix, q: int) -> Matrix:
    size = len(matrix)
    rows = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        rows.insert(i, rows.pop(next(j for j in range(i, size) if rows[j][i] % q)))
        pivot = [x * pow(rows[i][i], -1, q) % q for x in rows[i]]
        rows = [[(x - row[i] * y) % q for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


@dataclass(frozen=True)
class Transform:
    p: int
    q: int

    @property
    def block(self) -> int:
        return -(-self.p // 96) * 2

    def scaled(self, values: Iterable[int]) -> list[int]:
        """Times Montgomery's factor, and centred."""
        return [centred(x * R, self.q) for x in values]

    def power(self, x: int, exponent: int) -> int:
        return pow(x, exponent, self.q)

    def mirrored(self, c: int, rows: int, sign: int) -> list[int]:
        """c^e + sign c^-e, for the lower half of some rows whose exponents are centred on 0."""
        exponents = (6 * i - 3 * (rows - 1) for i in range(rows // 2))
        return [self.power(c, e) + sign * self.power(c, -e) for e in exponents]

    def evaluation(self, c: int) -> list[int]:
        both = self.mirrored(c, 8, 1) + self.mirrored(c, 8, -1)
        return self.scaled(x * self.power(2, -1) for x in both)

    def unreduced(self, c: int) -> int:
        """The largest remainder of a small polynomial, which is not reduced."""
        row = self.evaluation(c)
        return sum(abs(x + y) + abs(x - y) for x, y in zip(row[:4], row[4:], strict=True))

    @cached_property
    def points(self) -> list[int]:
        """A root from each coset, chosen to keep the unreduced sums small."""
        chosen: list[int] = []
        for c in sorted(range(2, self.q), key=self.unreduced):
            trial = [c, *chosen, self.power(c, -1)]
            if len(trial) <= 16 and len({self.power(x, 6) for x in trial}) == len(trial):
                chosen = trial
        return chosen

    def roots(self, c: int) -> list[int]:
        cube_root = next(x for x in range(2, self.q) if self.power(x, 3) == 1)
        return [sign * c * cube_root**m % self.q for sign in (1, -1) for m in range(3)]

    def split(self, c: int) -> Matrix:
        exponents = (2, 4, 1, 3, 5)
        return [[*self.scaled(self.power(r, e) for e in exponents), 0] for r in self.roots(c)[:3]]

    def join_factor(self, c: int) -> int:
        """It centres a product's exponents, and takes out the small operand's spare factor."""
        return self.power(c**3 * R, -1)

    def join(self, c: int) -> Matrix:
        factor = self.join_factor(c) * self.power(6, -1)
        return [
            self.scaled(factor * self.power(r, -i) for r in self.roots(c)[:3]) for i in range(6)
        ]

    def interpolation(self, sign: int) -> Matrix:
        matrix = [[2 * x for x in self.mirrored(c, 16, sign)] for c in self.points[:8]]
        return [self.scaled(row) for row in inverse(matrix, self.q)]

    @cached_property
    def powers(self) -> Matrix:
        return [[self.power(c, 6 * i) for i in range(8)] for c in self.points[:8]]

    def from_cosets(self, row: int, jumps: int = 0) -> list[int]:
        """The weights that give a row from joined cosets, after dividing by z for each jump."""
        count = min(8, 16 - jumps)
        weights = inverse([powers[:count] for powers in self.powers[:count]], self.q)[row]
        factors = (self.power(self.join_factor(c) * c ** (6 * jumps), -1) for c in self.points)
        return self.scaled(map(mul, weights, factors)) + [0] * (8 - count)


class Bounds:
    """The largest magnitude after each kernel, for any input. Raises PlanError on an overflow."""

    def __init__(self, transform: Transform) -> None:
        self.t, self.q = transform, transform.q

    def weighted(self, rows: Iterable[Sequence[int]], bound: int) -> int:
        gain = max(sum(map(abs, row)) for row in rows)
        return halfword_montgomery(fit(bound, HALFWORD, "an operand") * gain, self.q)

    def split(self, c: int, bound: int) -> int:
        return fit(bound + self.weighted(self.t.split(c), bound), HALFWORD, "a block")

    def blocks(self, terms: int, left: int, right: int) -> int:
        total = fit(terms * self.t.block * left * right, WORD, "a product of blocks")
        return self.q // 2 + self.q * total // 2**33 + 1

    def join(self, c: int, bound: int) -> int:
        return self.weighted(self.t.join(c), 2 * bound)

    def product(self) -> Iterator[tuple[str, int]]:
        joined = 0
        for c in self.t.points:
            row = self.t.evaluation(c)
            large = sum(self.weighted([half], self.q - 1) for half in (row[:4], row[4:]))
            blocks = self.blocks(1, self.split(c, large), self.split(c, self.t.unreduced(c)))
            joined = max(joined, self.join(c, blocks))
        yield "joined", joined
        whole = sum(self.weighted(self.t.interpolation(sign), 2 * joined) for sign in (1, -1))
        yield "folded", fit(3 * whole, HALFWORD, "the fold")

    def inversion(self) -> Iterator[tuple[str, int]]:
        tape = self.q * 9 // 10  # assumed: no value on the tape lies further from q
        first = self.weighted(map(self.t.scaled, self.t.powers), 1)
        joined = 0
        for c in self.t.points[:8]:
            state = self.split(c, first)
            state = max(state, self.blocks(2, self.split(c, tape), state))
            joined = max(joined, self.join(c, state))
        low = self.weighted((self.t.from_cosets(0, jumps) for jumps in range(16)), joined)
        stepped = halfword_montgomery((self.q + tape) ** 2, self.q)
        fit(max(low, stepped), tape + 1, "the tape")
        yield "joined", joined
        yield "low rows", low
        yield "after a step", stepped


def _weights(matrix: Iterable[Sequence[int]]) -> str:
    return braces(row([row(weights)]) for weights in matrix)


def _coset(t: Transform, c: int) -> str:
    pairs = zip(t.join(c)[::2], t.join(c)[1::2], strict=True)
    join = [x for even, odd in pairs for x in (*even[:2], *odd[:2], even[2], odd[2])]
    split = [x for powers in t.split(c) for x in powers]
    fractions = row(f"{quotient(r, t.q, 32):#010x}" for r in t.roots(c))
    return braces([braces(rows(split, 12)), braces(rows(join, 12)), f"{fractions} /* c = {c} */"])


def tables(p: int, q: int) -> list[str]:
    t = Transform(p, q)
    bounds = Bounds(t)
    return [
        f"/* The transform's constants for p = {p} and q = {q}. The largest magnitudes are",
        " * in a product: " + ", ".join(f"{name} {x}" for name, x in bounds.product()) + ";",
        " * in an inversion: "
        + ", ".join(f"{name} {x}" for name, x in bounds.inversion())
        + ". */",
        include("families/ntruprime/m4f/rows.h"),
        table("const coset cosets[16]", braces(_coset(t, c) for c in t.points)),
        table("const weights evaluation[8]", _weights(map(t.evaluation, t.points[:8]))),
        table(
            "const weights interpolation[2][8]",
            braces(map(_weights, map(t.interpolation, (1, -1)))),
        ),
        table("const weights to_cosets[8]", _weights(map(t.scaled, t.powers))),
        table("const weights from_cosets[8]", _weights(map(t.from_cosets, range(8)))),
        table("const weights to_low_row[16]", _weights(t.from_cosets(0, j) for j in range(16))),
    ]
