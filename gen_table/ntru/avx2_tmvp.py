# SPDX-License-Identifier: MIT
"""The splits that families/ntru/avx2/mul.c makes within its lanes, for each NTRU set."""

import itertools
import math
from dataclasses import dataclass

from gen_table.common.bounds import require
from gen_table.common.emit import defines, long_define

OUTER = (2, 3)  # these fill 15 lanes
LARGEST_LEAF = 13  # its vector, a sum and a product must fit 16 registers
STORES = {2: 6, 3: 15}  # of a split, for each element of a block


@dataclass(frozen=True)
class Chain:
    splits: tuple[int, ...]  # the outermost first
    leaf: int

    @property
    def column(self) -> int:
        return self.leaf * math.prod(self.splits)

    @property
    def lost_bits(self) -> int:
        return (OUTER + self.splits).count(3)

    @property
    def estimate(self) -> float:
        """In cycles, where a cycle has room for one store or for two products."""
        cycles, block = self.leaf**2 / 2, self.leaf
        for ways in reversed(self.splits):
            cycles = (2 * ways - 1) * cycles + STORES[ways] * block
            block *= ways
        return cycles


def best_chain(n: int, log_q: int) -> Chain:
    chains = [
        Chain(splits, -(-n // math.prod(OUTER + splits)))
        for depth in range(1, 6)
        for splits in itertools.product(STORES, repeat=depth)
    ]
    exact = [c for c in chains if c.leaf <= LARGEST_LEAF and log_q + c.lost_bits <= 16]
    require(exact, f"no chain in 16-bit lanes is exact for n = {n}, q = {1 << log_q}")
    return min(exact, key=lambda chain: chain.estimate)


def header(n: int, log_q: int) -> list[str]:
    chain = best_chain(n, log_q)
    levels, block = [], chain.leaf
    for depth, ways in enumerate(reversed(chain.splits)):
        levels.append(f"X(level{depth + 1}, {ways}, {block}, level{depth})")
        block *= ways
    sizes = {"LEAF": chain.leaf, "COLUMN": chain.column, "LOST_BITS": chain.lost_bits}
    return [
        *defines("TMVP_", sizes | {"TOP": f"level{len(levels)}"}),
        "\n/* X(name, ways, the size of a block, the level that multiplies blocks) */",
        long_define("TMVP_LEVELS(X)", levels),
    ]
