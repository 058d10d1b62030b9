# SPDX-License-Identifier: MIT
"""The constants of NTRU Prime's transform mod q, and the worst cases of its kernels.

families/ntruprime/thumb/rows.h describes the transform.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import mul

from gen_table.common.bounds import HALFWORD, WORD, fit, halfword_montgomery
from gen_table.common.emit import braces, include, row, rows, table
from gen_table.common.modular import Matrix, R, centred, inverse, quotient

CENTRED_Q = 2**26  # the limit of centred_q in poly.h
JUMPS = 16
COSETS_IN_USE = range(2, 17, 2)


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
        """It centres a product's exponents, and takes out the factors that the kernels leave.

        Those are R in the small operand, and -1 / R^2 in a product of blocks.
        """
        return -R * self.power(c, -3)

    def join(self, c: int) -> Matrix:
        factor = self.join_factor(c) * self.power(6, -1)
        return [
            self.scaled(factor * self.power(r, -i) for r in self.roots(c)[:3]) for i in range(6)
        ]

    def interpolation(self, sign: int) -> Matrix:
        matrix = [[2 * x for x in self.mirrored(c, 16, sign)] for c in self.points[:8]]
        return [self.scaled(row) for row in inverse(matrix, self.q)]

    def terms(self, c: int) -> Matrix:
        """The factors of split_matrix.S's six sums: two for each term, divided by z^2."""
        first, second, *_ = self.roots(c)
        sums = [(first, 2, 4), (second, 2, 4), (c, 0), (first, 1, 5), (second, 1, 5), (c, 3)]
        return [
            self.scaled(self.power(r, e - 12) for k in terms for e in (k, k + 6))
            for r, *terms in sums
        ]

    def top_term(self, c: int) -> list[int]:
        """Those of term 0, where it holds the coefficient of y^12 in place of that of 1."""
        return self.scaled([1, self.power(c, -6)])

    def remainder_scale(self, c: int) -> int:
        """The evaluation leaves this factor, and the jumps keep it."""
        return self.power(c, -21)

    def cofactor_scale(self, c: int) -> int:
        """After each jump's division by z^2, this leaves the scale of a product."""
        return self.remainder_scale(c) ** 2 * self.power(c, 12 * JUMPS)

    def to_front(self, count: int) -> Matrix:
        """The weights that give the two lowest rows from so many joined cosets, eight at a time."""
        points = self.points[:count]
        powers = [[self.power(c, 6 * i) for i in range(count)] for c in points]
        factors = [self.power(self.join_factor(c) * self.remainder_scale(c), -1) for c in points]
        lowest = [
            self.scaled(map(mul, weights, factors)) + [0] * (16 - count)
            for weights in inverse(powers, self.q)[:2]
        ]
        return [weights[first : first + 8] for first in (0, 8) for weights in lowest]


class Bounds:
    """The largest magnitude after each kernel, for any input. Raises PlanError on an overflow."""

    def __init__(self, transform: Transform) -> None:
        self.t, self.q = transform, transform.q

    def weighted(self, rows: Iterable[Sequence[int]], bound: int) -> int:
        gain = max(sum(map(abs, row)) for row in rows)
        return halfword_montgomery(fit(bound, HALFWORD, "an operand") * gain, self.q)

    def split(self, c: int, bound: int) -> int:
        return fit(bound + self.weighted(self.t.split(c), bound), HALFWORD, "a block")

    def blocks(self, left: int, right: int) -> int:
        fit(self.t.block * left * right, WORD, "a product of blocks")
        return self.q // 2

    def split_matrix(self, c: int, bound: int) -> int:
        sums = [[terms] for terms in self.t.terms(c)]
        sums[2].append(self.t.top_term(c))
        return fit(sum(self.weighted(s, bound) for s in sums), HALFWORD, "a jump's matrix")

    def interpolated(self, bound: int) -> int:
        return sum(self.weighted(self.t.interpolation(sign), 2 * bound) for sign in (1, -1))

    def join(self, c: int, bound: int) -> int:
        return self.weighted(self.t.join(c), 2 * bound)

    def product(self) -> Iterator[tuple[str, int]]:
        joined = 0
        for c in self.t.points:
            row = self.t.evaluation(c)
            large = sum(self.weighted([half], self.q - 1) for half in (row[:4], row[4:]))
            blocks = self.blocks(self.split(c, large), self.split(c, self.t.unreduced(c)))
            joined = max(joined, self.join(c, blocks))
        yield "joined", joined
        yield "folded", fit(3 * self.interpolated(joined), HALFWORD, "the fold")

    def inversion(self) -> Iterator[tuple[str, int]]:
        q, k = self.q, self.q // 2
        joined = matrix = 0
        for c in self.t.points:
            fit(self.t.unreduced(c) * (k + 1), CENTRED_Q, "the operand's remainder")
            state, entry = self.split(c, k), self.split_matrix(c, q)
            joined = max(joined, self.join(c, max(state, self.blocks(entry, state))))
            matrix = max(matrix, entry)
        yield "matrix", matrix
        yield "joined", joined
        front = 2 * max(self.weighted(self.t.to_front(count), joined) for count in COSETS_IN_USE)
        yield "front", fit(front, 2 * q, "the front of the tape")
        # The tape holds the front plus 2q, and what a pass makes of three values plus q.
        tape = fit(2 * q + front, HALFWORD, "the tape")
        yield "after a pass", fit(halfword_montgomery(3 * k * tape, q), q, "a pass")
        inverse = self.interpolated(joined)
        fit(max(3 * self.t.p, k) * inverse, CENTRED_Q, "the inverse's scaling")
        yield "inverse", inverse


def _weights(matrix: Iterable[Sequence[int]]) -> str:
    return braces(row([row(weights)]) for weights in matrix)


def _coset(t: Transform, c: int) -> str:
    pairs = zip(t.join(c)[::2], t.join(c)[1::2], strict=True)
    join = [x for even, odd in pairs for x in (*even[:2], *odd[:2], even[2], odd[2])]
    split = [x for powers in t.split(c) for x in powers]
    return braces([braces(rows(split, 12)), braces(rows(join, 12))])


def _roots(t: Transform, c: int) -> str:
    return row(f"{quotient(r, t.q, 32):#010x}" for r in t.roots(c)) + f" /* c = {c} */"


def _jump_coset(t: Transform, c: int) -> str:
    terms = t.terms(c)
    factors = chain(*terms[:2], t.top_term(c), *terms[3:], terms[2])
    scale = t.remainder_scale(c)
    scalars = (c**48, scale, scale * c**90, t.cofactor_scale(c))
    return braces(
        [braces(rows(list(factors), 12)), ", ".join(str(centred(x, t.q)) for x in scalars)]
    )


def _to_front(t: Transform, count: int) -> str:
    weights = t.to_front(count)
    return braces([_weights(weights[:2]), _weights(weights[2:])])


def tables(p: int, q: int) -> list[str]:
    t = Transform(p, q)
    bounds = Bounds(t)
    return [
        f"/* The transform's constants for p = {p} and q = {q}. The largest magnitudes are",
        " * in a product: " + ", ".join(f"{name} {x}" for name, x in bounds.product()) + ";",
        " * in an inversion: "
        + ", ".join(f"{name} {x}" for name, x in bounds.inversion())
        + ". */",
        include("families/ntruprime/thumb/rows.h"),
        table("const coset cosets[16]", braces(_coset(t, c) for c in t.points)),
        table("const uint32_t roots[16][6]", braces(_roots(t, c) for c in t.points)),
        table("const weights evaluation[8]", _weights(map(t.evaluation, t.points[:8]))),
        table(
            "const weights interpolation[2][8]",
            braces(map(_weights, map(t.interpolation, (1, -1)))),
        ),
        table("const jump_coset jump_cosets[16]", braces(_jump_coset(t, c) for c in t.points)),
        table("const weights to_front[8][2][2]", braces(_to_front(t, n) for n in COSETS_IN_USE)),
    ]
