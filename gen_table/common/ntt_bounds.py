# SPDX-License-Identifier: MIT
"""Follow the largest size that any value can have through every layer of a plan.

The inputs are any n coefficients in [0, q) and any n in [-1, 1]. Each rule mirrors a macro of
common/arith/thumb/ntt_butterfly.inc and assumes the worst of every twiddle, so the bounds hold
for all inputs, hostile ones too.
"""

from collections.abc import Iterator

from gen_table.common.bounds import WORD, fit, word_barrett, word_montgomery
from gen_table.common.ntt_plan import Plan


class Walk:
    """Through one half. A list of sizes stands for a column."""

    def __init__(self, plan: Plan, negacyclic: bool) -> None:
        self.plan, self.prime, self.negacyclic = plan, plan.prime, negacyclic
        self.layers: dict[str, int] = {}

    def note(self, layer: str, *sizes: int, limit: int = WORD) -> None:
        layer = f"{'negacyclic' if self.negacyclic else 'cyclic'} half, {layer}"
        self.layers[layer] = fit(max(sizes), limit, layer)

    def barrett(self, size: int) -> int:
        return word_barrett(size, self.prime)

    def times_twiddle(self, size: int, small: bool) -> int:
        return size * (self.prime // 2) if small else self.barrett(size)

    def triple(self, layer: str, size: int, small: bool = False) -> int:
        self.note(f"{layer}, its difference", 2 * size)
        result = max(3 * size, 2 * size + self.times_twiddle(2 * size, small))
        self.note(layer, result)
        return result

    def first_pass(self, operand: str, size: int, small: bool) -> int:
        """A ternary operand's first multiplication is not reduced."""
        name = f"first pass of {operand}"
        if self.plan.shape.edge == 6:
            size += self.times_twiddle(size, small) if self.negacyclic else size
            self.note(f"{name}, radix-2 layer", size)
            return self.triple(f"{name}, radix-3 layer", size, small and not self.negacyclic)
        nodes = [size]
        for layer in (1, 2, 3):
            untwiddled = not self.negacyclic
            grown = [
                2 * x
                if untwiddled and i == 0
                else x + self.times_twiddle(x, small and (i == 1 if untwiddled else layer == 1))
                for i, x in enumerate(nodes)
            ]
            self.note(f"{name}, layer {layer}", *grown)
            nodes = [x for x in grown for _ in range(2)]
        return max(nodes)

    def forward(self, operand: str, size: int, small: bool) -> int:
        size = self.first_pass(operand, size, small)
        for number, radix in enumerate(self.plan.shape.middles, 1):
            for layer in range(1, radix.bit_length()):
                size += self.barrett(size)
                self.note(f"forward pass {number} of {operand}, layer {layer}", size)
        return size

    def base(self, a: int, t: int) -> int:
        terms = self.plan.shape.degree * a * t
        wrapped = word_montgomery(terms, self.prime)
        self.note("base multiplication, wrapped terms", wrapped)
        result = word_montgomery(terms + wrapped * (self.prime // 2), self.prime)
        self.note("base multiplication", result)
        return result

    def inverse_pass(self, number: int, radix: int, size: int) -> int:
        column = [size]
        for layer in range(1, radix.bit_length()):
            sums = [2 * x for x in column]
            self.note(f"inverse pass {number}, layer {layer}", *sums)
            column = sums + [self.barrett(x) for x in sums]
        if self.plan.reduce >> (number - 1) & 1:
            column[0] = self.barrett(2 * column[0])  # its quotient is rounded down, not to nearest
        return max(column)

    def last_pass(self, size: int) -> None:
        if self.plan.shape.edge == 6:
            size = 2 * self.triple("last pass, radix-3 layer", size)
        else:
            size = 8 * max(size, self.barrett(WORD))
        self.scale(size, self.plan.n * (self.plan.q - 1))

    def scale(self, size: int, coefficient: int) -> None:
        """The result is the integer coefficient if no other of its class is as near to 0."""
        self.note("last pass, before scaling", size)
        reach = self.barrett(size) + coefficient
        self.note("last pass, result plus the largest coefficient", reach, limit=self.prime)

    def before_last_pass(self, largest: int) -> int:
        size = self.base(self.forward("a", largest, False), self.forward("t", 1, True))
        for number, radix in reversed(list(enumerate(self.plan.shape.middles, 1))):
            size = self.inverse_pass(number, radix, size)
        return size


def worst_cases(plan: Plan) -> Iterator[tuple[str, int]]:
    """Each layer and its bound. Raises PlanError, naming the layer, where one could overflow."""
    for negacyclic in (False, True):
        walk = Walk(plan, negacyclic)
        walk.last_pass(walk.before_last_pass(plan.q - 1))
        yield from walk.layers.items()
