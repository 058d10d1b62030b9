# SPDX-License-Identifier: MIT
"""Tables and ranges for the transforms of common/arith/avx2/ntt.h."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from gen_table.common.bounds import halfword_montgomery, require
from gen_table.common.emit import braces, commas, row
from gen_table.common.modular import R, centred

LANE = R // 2 - 1
LIMITS = LANE, LANE // 2, LANE // 3  # the sizes to which it may pay to reduce
BLOCK, BLOCK_LAYERS = 128, 6  # coefficients, and the layers that leave them in pairs


@dataclass(frozen=True)
class Schedule:
    """Where to reduce, and the size of the results."""

    mask: int
    size: int

    @property
    def cost(self) -> int:
        return self.mask.bit_count()

    def __str__(self) -> str:
        return f"0x{self.mask:X}U"


@cache
def _square_roots(p: int) -> dict[int, int]:
    return {x * x % p: x for x in range(1, p // 2 + 1)}


@cache
def _reduced(p: int, reciprocal: int, size: int) -> int:
    return max(abs(x - (x * reciprocal + (1 << 14) >> 15) * p) for x in range(-size, size + 1))


@dataclass(frozen=True)
class Prime:
    p: int

    @property
    def reciprocal(self) -> int:
        return round((1 << 15) / self.p)

    def inverse(self, x: int) -> int:
        return pow(x, -1, self.p)

    def tree(self, c: int, layers: int) -> tuple[list[int], list[int]]:
        """The twiddles that split x^n - c, layer by layer, and the c of each resulting factor."""
        twiddles, ends = [], [c % self.p]
        for _ in range(layers):
            require(set(ends) <= _square_roots(self.p).keys(), f"{self.p} has too few roots of 1")
            roots = [_square_roots(self.p)[end] for end in ends]
            twiddles += roots
            ends = [end for root in roots for end in (root, self.p - root)]
        return twiddles, ends

    # Initialisers in C.

    def __str__(self) -> str:
        return row([self.p, centred(pow(self.p, -1, R), R), self.reciprocal])

    def factor(self, *values: int) -> str:
        """An ntt_factor, from one value or from eight."""
        scaled = [centred(w * R, self.p) for w in values]
        quotients = [centred(w * pow(self.p, -1, R), R) for w in scaled]
        macro = "NTT_ALL" if len(values) == 1 else "NTT_PAIRS"
        halves = (f"{macro}({commas(half)})" for half in (scaled, quotients))
        return "{" + (", " if len(values) == 1 else ",\n ").join(halves) + "}"

    def factors(self, values: Iterable[int]) -> str:
        return braces(map(self.factor, values))

    def block(self, c: int, *, inverse: bool = False) -> str:
        """The ntt_block_twiddles for x^128 - c."""
        power = -1 if inverse else 1
        upper, ends = self.tree(c, 3)
        lower = zip(*(self.tree(end, 3)[0] for end in ends), strict=True)
        lanes = (self.factor(*(pow(w, power, self.p) for w in node)) for node in lower)
        return braces([self.factors(pow(w, power, self.p) for w in upper), braces(lanes)])

    def blocks(self, ends: Sequence[int]) -> list[str]:
        """Those of each x^128 - c, forwards and then for the inverse."""
        return [braces(self.block(c, inverse=back) for c in ends) for back in (False, True)]

    def finishing_tree(self, twiddles: Sequence[int], scale: int) -> str:
        """What ntt_finish needs to undo a split with these twiddles."""
        root, *others = map(self.inverse, twiddles)
        return self.factors([root * scale, *others])

    # Sizes.

    def reduced(self, size: int) -> int:
        return _reduced(self.p, self.reciprocal, size)

    def scaled(self, size: int, w: int | None = None) -> int:
        """After ntt_scale by w, or by any factor."""
        require(size <= LANE, "a lane overflows")
        factor = self.p // 2 if w is None else abs(centred(w * R, self.p))
        return halfword_montgomery(size * factor, self.p)

    def products(self, a: int, b: int, terms: int = 1) -> int:
        """After ntt_narrow of a sum of ntt_multiply, where b went through ntt_prepare."""
        return halfword_montgomery(terms * a * (b + max(b, self.scaled(b))), self.p)

    def layers(self, size: int, count: int, *, inverse: bool, limit: int = LANE) -> Schedule:
        """For ntt_split or ntt_join. It reduces as late as it can, and to `limit` at the end."""
        sizes, mask = [size] * (1 << count), 0

        def reduce(i: int, byte: int) -> None:
            nonlocal mask
            require(not mask >> 8 * byte + i & 1, "one reduction is not enough")
            mask |= 1 << 8 * byte + i
            sizes[i] = self.reduced(sizes[i])

        for k in range(count):
            span = 1 << (k if inverse else count - 1 - k)
            for i, j in ((i, i + span) for i in range(len(sizes)) if not i & span):
                if inverse:
                    while sizes[i] + sizes[j] > LANE:
                        reduce(max(i, j, key=sizes.__getitem__), k)
                    sizes[i] += sizes[j]
                    sizes[j] = self.scaled(sizes[i])
                else:
                    while sizes[i] + self.scaled(sizes[j]) > LANE:
                        reduce(i, k)
                    sizes[i] = sizes[j] = sizes[i] + self.scaled(sizes[j])
        for i in range(len(sizes)):
            while sizes[i] > limit:
                reduce(i, 3)
        return Schedule(mask, max(sizes))

    def block_layers(self, size: int, *, inverse: bool, limit: int = LANE) -> Schedule:
        """For a whole block. The transposition mixes the registers, so it may pay to even them."""
        found = []
        for between in LIMITS:
            first = self.layers(size, 3, inverse=inverse, limit=between)
            second = self.layers(first.size, 3, inverse=inverse, limit=limit)
            found.append(Schedule(first.mask | second.mask << 32, second.size))
        return min(found, key=lambda schedule: (schedule.cost, schedule.size))

    def round_trips(self, size: int, outer: int) -> Iterator[tuple[Schedule, ...]]:
        """The ways through a product, the cheapest first: split, forward, inverse and finish."""
        split = self.layers(size, outer, inverse=False)
        forward = self.block_layers(split.size, inverse=False)
        product = self.products(forward.size, self.reduced(forward.size))
        inverses = (self.block_layers(product, inverse=True, limit=limit) for limit in LIMITS)
        ways = [(way, self.layers(way.size, outer, inverse=True)) for way in inverses]
        for way in sorted(ways, key=lambda way: (way[0].cost << outer) + 8 * way[1].cost):
            yield split, forward, *way


def check_crt(first: Prime, a: int, second: Prime, b: int, largest: int) -> None:
    """That ntt_crt_digit, on residues of sizes a and b, recovers integers up to `largest`."""
    digit = second.scaled(a + b, second.inverse(first.p))
    require(largest + a + digit * first.p < first.p * second.p, "the primes are too small")
