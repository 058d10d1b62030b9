# SPDX-License-Identifier: MIT
"""Find the TMVP chains that are exact for a ring, and rank them by an estimate of their cycles."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path

from gen_table.common.emit import commas, include, text
from gen_table.common.toom import SPLITS
from harness.project.manifest import shared_includes
from harness.sim import Kernels

LEAF_SIZES = range(8, 60, 2)
LONGEST_CACHED_LEAF = 44
INNER_WAYS = (2, 3)
"""The other splits can only begin a chain."""

# Modelled cycles for each word of a block, and for each call, as profiles show them.
FIRST_SPLIT_CYCLES = {2: (35, 190), 3: (95, 240), 4: (188, 350), 5: (298, 430), 6: (420, 460)}
INNER_SPLIT_CYCLES = {2: (27, 60), 3: (69, 70)}


@dataclass(frozen=True)
class Chain:
    ways: tuple[int, ...]
    """From the ring down."""
    leaf: int

    @property
    def size(self) -> int:
        return self.leaf * prod(self.ways)

    @property
    def lost_bits(self) -> int:
        return sum(SPLITS[ways].lost_bits for ways in self.ways)

    @property
    def leaves(self) -> int:
        return prod(2 * ways - 1 for ways in self.ways)

    @property
    def multiplies(self) -> int:
        """The dual multiplications in all leaves: the least that the chain could take."""
        return self.leaves * self.leaf**2 // 2

    @property
    def leaf_cycles(self) -> float:
        """Strips of four pairs of outputs, and a short loop for one or two odd pairs."""
        words = self.leaf // 2
        strips, odd = divmod(words, 4)
        if odd == 3:
            return (strips + 1) * (11.5 * words + 23.5) + words + 10
        return strips * (11.5 * words + 22) + (0, 6.25, 8.75)[odd] * words + words + 13

    @property
    def is_cached(self) -> bool:
        """Whether the leaf's loop fits the flash's cache. If not, 168 MHz costs a third more."""
        return self.leaf <= LONGEST_CACHED_LEAF

    @property
    def estimate(self) -> int:
        """At zero wait states."""
        cycles = self.leaf_cycles
        for depth, (ways, _, part) in enumerate(self.levels(), 1):
            costs = FIRST_SPLIT_CYCLES if depth == len(self.ways) else INNER_SPLIT_CYCLES
            cycles = (2 * ways - 1) * cycles + costs[ways][0] * part / 2 + costs[ways][1]
        return round(cycles)

    def levels(self) -> Iterator[tuple[int, int, int]]:
        """Ways, size and size of a part, from the leaf up."""
        part = self.leaf
        for ways in reversed(self.ways):
            yield ways, ways * part, part
            part *= ways

    def assembly(self, name: str, n: int | str, q: int | str, *options: str) -> str:
        """The lines of a chain.S."""
        *inner, (ways, size, part) = self.levels()
        lines = [f"tmvp_leaf  {self.leaf}"]
        lines += ["tmvp_split {}, {}, {}".format(*level) for level in inner]
        lines += [f"tmvp_ring  {commas([ways, size, part, name, n, q, *options])}"]
        return text([include("common/arith/thumb/tmvp.inc"), "", *(f"    {x}" for x in lines)])

    def measure(self, n: int, q: int) -> int:
        """Modelled cycles of the assembled chain. They do not depend on the operands."""
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "chain.S"
            source.write_text(self.assembly("mul", n, q))
            kernels = Kernels([source], ["mul"], [f"-I{path}" for path in shared_includes()])
        return kernels.call("mul", *(kernels.alloc(bytes(2 * self.size)) for _ in "ba")).cycles

    def __str__(self) -> str:
        steps = (f"{size} -{ways}-> " for ways, size, _ in reversed(list(self.levels())))
        return "".join(steps) + str(self.leaf)


def ranked(n: int, log_q: int, room: int) -> list[Chain]:
    """Chains of at most `room` coefficients that lose no bit of q: cached ones, fastest first."""

    def grow(ways: tuple[int, ...]) -> Iterator[Chain]:
        leaf = -(-n // (2 * prod(ways))) * 2
        chain = Chain(ways, leaf)
        if leaf < LEAF_SIZES.start or chain.lost_bits + log_q > 16:
            return
        if leaf in LEAF_SIZES and chain.size <= room:
            yield chain
        for more in INNER_WAYS:
            yield from grow((*ways, more))

    chains = [chain for first in SPLITS for chain in grow((first,))]
    return sorted(chains, key=lambda chain: (not chain.is_cached, chain.estimate))
