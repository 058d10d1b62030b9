"""What a plan is."""

from dataclasses import dataclass
from math import prod


class PlanError(Exception):
    """The plan would not give exact products."""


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
