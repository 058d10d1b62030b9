# SPDX-License-Identifier: MIT
"""A plan's twiddles, in the order of their use.

A ring x^k - g^e is known by its exponent e, where g is a root of unity whose order is the number of
blocks in both halves.
"""

from collections.abc import Iterator
from itertools import count

from gen_table.common.emit import macro
from gen_table.common.modular import centred, word_twiddles
from gen_table.common.ntt_plan import Plan


class Twiddles:
    def __init__(self, plan: Plan) -> None:
        self.shape, self.prime, self.order = plan.shape, plan.prime, 2 * plan.shape.blocks
        candidates = (pow(x, (self.prime - 1) // self.order, self.prime) for x in count(2))
        self.root = next(g for g in candidates if self._is_primitive(g))

    def _is_primitive(self, g: int) -> bool:
        return all(pow(g, self.order // p, self.prime) != 1 for p in (2, 3) if self.order % p == 0)

    def value(self, exponent: int, factor: int = 1) -> int:
        return centred(factor * pow(self.root, exponent, self.prime), self.prime)

    def pairs(self, *exponents: int, factor: int = 1) -> list[int]:
        return word_twiddles(self.prime, *(self.value(e, factor) for e in exponents))

    def tree(self, ring: int, radix: int) -> tuple[list[int], list[int]]:
        """The exponents of a pass's twiddles, from its root down, and of the rings it leaves."""
        rings = [ring]
        for k in range(radix - 1):
            rings += [rings[k] // 2, (rings[k] + self.order) // 2]
        return rings[1::2], rings[radix - 1 :]

    def half(self, ring: int) -> Iterator[tuple[str, list[int]]]:
        scale = (1 << 32) * pow(self.shape.blocks, -1, self.prime)
        if self.shape.edge == 8:
            (root, *nodes), rings = self.tree(ring, 8)
            first, undone = self.pairs(root, *nodes), self.pairs(*(-e for e in nodes))
        else:
            (root,), cubes = self.tree(ring, 2)
            third = self.order // 3
            rings = [(k * third - cube) % self.order for cube in cubes for k in range(3)]
            first, undone = self.pairs(root, third), self.pairs(third)
        yield "first pass", first
        yield from self.middle(rings)
        yield "last pass", self.pairs(-root, factor=scale) + undone + self.pairs(0, factor=scale)

    def middle(self, rings: list[int]) -> Iterator[tuple[str, list[int]]]:
        """All that lies between the first pass, which leaves these rings, and the last."""
        inverses = []
        for number, radix in enumerate(self.shape.middles, 1):
            trees = [self.tree(ring, radix) for ring in rings]
            twiddles = [e for nodes, _ in trees for e in nodes]
            rings = [e for _, leaves in trees for e in leaves]
            yield f"forward pass {number}", self.pairs(*twiddles)
            inverses.append((f"inverse pass {number}", self.pairs(*(-e for e in twiddles))))
        yield "base multiplication", [self.value(ring, 1 << 32) for ring in rings]
        yield from reversed(inverses)


def preamble(plan: Plan) -> list[str]:
    """It makes the assembler refuse these twiddles for any other plan."""
    shape = plan.shape
    values = {
        "prime": plan.prime,
        "degree": shape.degree,
        "edge": shape.edge,
        "reduce": plan.reduce,
    }
    radices = {f"radix{i}": radix for i, radix in enumerate((*shape.middles, 1, 1, 1)[:4], 1)}
    parameters = ", ".join([*values, *(f"{name}=1" for name in radices)])
    differs = " || ".join(f"\\{name} != {value}" for name, value in (values | radices).items())
    refusal = '.error "ntt.S has changed: run `python -m gen_table write`"'
    return [
        f".set NTT_MINUS_INVERSE, {pow(-plan.prime, -1, 1 << 32):#x}",
        *macro(f"require_plan {parameters}", [f".if {differs}", refusal, ".endif"]),
    ]
