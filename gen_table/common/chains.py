# SPDX-License-Identifier: MIT
"""Find the TMVP chains that are exact for a ring, and rank them by an estimate of their cycles."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import NamedTuple

from gen_table.common.emit import commas, include, text
from gen_table.common.toom import LOSSLESS_3, SPLITS, LosslessSplit, Split
from harness.project.manifest import shared_includes
from harness.sim import Kernels

LEAF_SIZES = range(8, 60, 2)
LONGEST_CACHED_LEAF = 44
INNER_WAYS = (2, 3)
"""The other splits can only begin a chain."""

# Modelled cycles for each word of a block, and for each call, as profiles show them.
FIRST_SPLIT_CYCLES = {2: (35, 190), 3: (95, 240), 4: (175, 350), 5: (298, 430), 6: (420, 460)}
INNER_SPLIT_CYCLES = {2: (27, 60), 3: (69, 70)}
FUSED_CYCLES = {8: 255, 10: 347, 12: 457, 16: 815}
"""A last TMVP-2 with its leaves, by their size."""


class Level(NamedTuple):
    split: Split | LosslessSplit
    size: int
    part: int


@dataclass(frozen=True)
class Chain:
    ways: tuple[int, ...]
    """From the ring down."""
    leaf: int
    lossless: frozenset[int] = frozenset()
    """The places in `ways` of the TMVP-3s that have six products."""

    @property
    def splits(self) -> list[Split | LosslessSplit]:
        return [LOSSLESS_3 if at in self.lossless else SPLITS[k] for at, k in enumerate(self.ways)]

    @property
    def size(self) -> int:
        return self.leaf * prod(self.ways)

    @property
    def lost_bits(self) -> int:
        return sum(split.lost_bits for split in self.splits)

    @property
    def leaves(self) -> int:
        return prod(split.products for split in self.splits)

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
    def is_fused(self) -> bool:
        """Whether the last split has its leaves inline."""
        return self.ways[1:][-1:] == (2,) and self.leaf in FUSED_CYCLES

    @property
    def is_cached(self) -> bool:
        """Whether the leaf's loop fits the flash's cache. If not, 168 MHz costs a third more."""
        return self.leaf <= LONGEST_CACHED_LEAF and not self.is_fused

    @property
    def estimate(self) -> int:
        """At zero wait states."""
        cycles = self.leaf_cycles
        for depth, (split, _, part) in enumerate(self.levels(), 1):
            costs = FIRST_SPLIT_CYCLES if depth == len(self.ways) else INNER_SPLIT_CYCLES
            per_word, per_call = costs[split.ways]
            cycles = split.products * cycles + per_word * part / 2 + per_call
            if depth == 1 and self.is_fused:
                cycles = FUSED_CYCLES[self.leaf]
        return round(cycles)

    def levels(self) -> Iterator[Level]:
        """From the leaf up."""
        part = self.leaf
        for split in reversed(self.splits):
            yield Level(split, split.ways * part, part)
            part *= split.ways

    @property
    def padded(self) -> "Chain":
        """Blocks are whole words, so an odd leaf runs as the next even one."""
        return replace(self, leaf=self.leaf + self.leaf % 2)

    @property
    def padding(self) -> tuple[int, int] | None:
        """For an odd leaf: the least even size, or else the whole, and the size that it runs as."""
        if self.leaf % 2 == 0:
            return None
        size = next((level.size for level in self.levels() if level.size % 2 == 0), self.size)
        return size, size // self.leaf * self.padded.leaf

    def assembly(self, name: str, n: int | str, q: int | str, *options: str) -> str:
        """The lines of a chain.S."""
        lines = [f"tmvp_leaf  {self.padded.leaf}"]
        padded_size = self.padding[0] if self.padding else 0
        for level, padded in zip(self.levels(), self.padded.levels(), strict=True):
            split, size, part = padded if level.size <= padded_size else level
            choice = [f"products={split.products}"] if split is LOSSLESS_3 else []
            if level.size == self.size:
                ring = [split.ways, size, part, name, n, q, *options, *choice]
                lines.append(f"tmvp_ring  {commas(ring)}")
            else:
                lines.append(f"tmvp_split {commas([split.ways, size, part, *choice])}")
                if level.size == padded_size:
                    lines.append(f"tmvp_pad   {level.size}, {size}")
        return text([include("common/arith/thumb/tmvp.inc"), "", *(f"    {x}" for x in lines)])

    def build(self, n: int, q: int, *options: str) -> Kernels:
        """The assembled chain, as the function `mul`."""
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "chain.S"
            source.write_text(self.assembly("mul", n, q, *options))
            return Kernels([source], ["mul"], [f"-I{path}" for path in shared_includes()])

    def measure(self, n: int, q: int) -> int:
        """Modelled cycles of the assembled chain. They do not depend on the operands."""
        kernels = self.build(n, q)
        return kernels.call("mul", *(kernels.alloc(bytes(2 * self.size)) for _ in "ba")).cycles

    def __str__(self) -> str:
        steps = (
            f"{size} -{split.ways}{'L' * (split is LOSSLESS_3)}-> "
            for split, size, _ in reversed(list(self.levels()))
        )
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
