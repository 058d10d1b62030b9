# SPDX-License-Identifier: MIT
"""Try one TMVP chain for a set: read it, judge it, assemble it, check it and time it."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

from gen_table.common.bounds import PlanError, require
from gen_table.common.chains import INNER_WAYS, LEAF_SIZES, Chain
from gen_table.common.toom import SPLITS
from harness.families import schoolbook
from harness.project import manifest
from harness.sim import Kernels
from harness.sim.kernels import link
from harness.sim.routines import Call

NOTATION = "a list of splits, such as 4,3L,3L,2, or arrows, such as '512 -4-> 128 -2-> 64 -2-> 32'"
_ARROW = re.compile("→|->|-")


@dataclass(frozen=True)
class Ring:
    n: int
    log_q: int
    room: int
    """The length of the set's arrays."""

    @classmethod
    def of(cls, name: str) -> "Ring":
        sets = {scheme.name: scheme for scheme in manifest.schemes() if scheme.family == "ntru"}
        require(name in sets, f"{name} is no set of NTRU; those are {', '.join(sets)}")
        params = sets[name].params
        return cls(params["NTRU_N"], params["NTRU_LOG_Q"], sets[name].sizes["PADDED_N"])

    @property
    def q(self) -> int:
        return 1 << self.log_q

    @property
    def spare_bits(self) -> int:
        return 16 - self.log_q


def parse(text: str, n: int, leaf: int | None = None, lossless: bool = False) -> Chain:
    """3L is the TMVP-3 with six products, and so is 3 if the chain is to be `lossless`."""
    names, sizes = [word.strip() for word in text.split(",")], []
    if _ARROW.search(text):
        words = [word.strip() for word in _ARROW.split(text)]
        names, sizes = words[1::2], words[::2]
        numeric = all(size.isdecimal() for size in sizes)
        require(numeric and len(sizes) > len(names), f"cannot read {text!r}: give {NOTATION}")
    known = [*map(str, SPLITS), "3L"]
    for name in names:
        require(
            name.upper() in known,
            f"{name!r} is none of the splits {', '.join(known)}: give {NOTATION}",
        )
    ways = tuple(int(name[0]) for name in names)
    for whole, k, part in zip(sizes, ways, sizes[1:], strict=False):
        require(int(whole) == k * int(part), f"{k} parts of {part} do not make {whole}")
    if sizes:
        require(leaf in (None, int(sizes[-1])), f"the chain ends in {sizes[-1]}, not in {leaf}")
        leaf = int(sizes[-1])
    elif leaf is None:
        leaf = -(-n // (2 * prod(ways))) * 2
    sixes = {"3L", "3"} if lossless else {"3L"}
    return Chain(ways, leaf, frozenset(at for at, x in enumerate(names) if x.upper() in sixes))


def judge(chain: Chain, ring: Ring) -> None:
    """Refuses a chain that would not give the ring's product."""
    for ways in chain.ways[1:]:
        require(ways in INNER_WAYS, f"TMVP-{ways} can only begin a chain")
    require(chain.size > ring.n, f"too short: {chain} does not cover n = {ring.n} and a zero")
    require(
        chain.padded.leaf in LEAF_SIZES,
        f"{chain} ends in a leaf of {chain.leaf}; leaves go from "
        f"{LEAF_SIZES[0] - 1} to {LEAF_SIZES[-1]}",
    )
    size = chain.padded.size if chain.padding and chain.padding[0] == chain.size else chain.size
    require(
        size - ring.n < size // chain.ways[0],
        f"too long: beyond n = {ring.n}, the padding to {size} fills a block of the first split",
    )
    if chain.lost_bits > ring.spare_bits:
        lossy = chain.ways.count(3) > len(chain.lossless)
        raise PlanError(
            f"inexact: {chain} loses {chain.lost_bits} bits, and q = {ring.q} spares "
            f"{ring.spare_bits}" + "; 3L or --lossless chooses the TMVP-3 that loses none" * lossy
        )


def check(kernels: Kernels, ring: Ring) -> list[Call]:
    """Holds `mul` to the schoolbook product, on random and extreme operands."""
    n, q, rng = ring.n, ring.q, random.Random(0)
    operands = {
        "greatest": [q - 1] * n,
        "extreme": rng.choices([0, q - 1], k=n),
        "random": rng.choices(range(q), k=n),
    }

    def stored(values: list[int]) -> bytes:
        return schoolbook.pack(values, 16, 2 * ring.room)

    calls = []
    for (first, a), (second, b) in product(operands.items(), repeat=2):
        result = kernels.alloc(stored(b))
        calls.append(kernels.call("mul", result, kernels.alloc(stored(a))))
        require(
            kernels.read(result, 2 * ring.room) == stored(schoolbook.product(a, b, q, {0: 1})),
            f"the product of {first} and {second} operands is not the schoolbook product",
        )
    return calls


def report(chain: Chain, ring: Ring) -> Iterator[tuple[str, str]]:
    yield "chain", str(chain)
    yield "leaves", f"{chain.leaves} of {chain.leaf}"
    if chain.padding:
        yield "odd leaf", "blocks are whole words, so {} is padded to {}".format(*chain.padding)
    yield "exact", f"{chain.lost_bits} bits lost, of {ring.spare_bits} spare"
    kernels = chain.build(ring.n, ring.q, f"room={ring.room}")
    calls = check(kernels, ring)
    yield "check", f"{len(calls)} products of random and extreme operands match the schoolbook's"
    yield "cycles", f"{calls[0].cycles:,} at 24 MHz, {calls[0].cycles_168:,} at 168 MHz (modelled)"
    yield "stack", f"{calls[0].stack:,} bytes"
    yield "flash", f"{len(kernels.image.flash) - len(link([], [], []).flash):,} bytes"
