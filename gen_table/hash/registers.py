# SPDX-License-Identifier: MIT
"""Renames the registers of straight-line code, to bring values to those that they wish for."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

SWAPS = 40_000
HOT = 0.4  # the first temperature, in the unit of the weights
MUST = 20  # the weight of a register that is not a matter of choice


@dataclass(eq=False)
class Stay:
    """A value in a register, from the step that writes it to the last that reads it."""

    first: int
    last: int
    register: str = ""

    def overlaps(self, other: "Stay") -> bool:
        return self.first < other.last and other.first < self.last


class Wish(NamedTuple):
    """`holds` is asked about the registers of `stays`."""

    stays: tuple[Stay, ...]
    holds: Callable[..., bool]
    weight: int = 1

    def gain(self) -> int:
        return self.weight * self.holds(*(stay.register for stay in self.stays))


def pin(stay: Stay, register: str) -> Wish:
    return Wish((stay,), register.__eq__, MUST)


def rename(stays: Sequence[Stay], registers: Sequence[str], wishes: Sequence[Wish]) -> None:
    """Anneals. A move makes two registers trade places throughout a chain of overlapping stays."""
    rivals = {stay: [other for other in stays if stay.overlaps(other)] for stay in stays}
    concerning = {stay: [wish for wish in wishes if stay in wish.stays] for stay in stays}

    def trade(chain: list[Stay], one: str, other: str) -> None:
        for stay in chain:
            stay.register = other if stay.register == one else one

    rng, lacking = random.Random(0), sum(wish.weight - wish.gain() for wish in wishes)
    for left in range(SWAPS, 0, -1):
        if not lacking:
            break
        chain = [stays[int(rng.random() * len(stays))]]
        pair = chain[0].register, registers[int(rng.random() * len(registers))]
        for stay in chain:
            chain += [r for r in rivals[stay] if r.register in pair and r not in chain]
        affected = {wish for stay in chain for wish in concerning[stay]}
        before = sum(wish.gain() for wish in affected)
        trade(chain, *pair)
        gain = sum(wish.gain() for wish in affected) - before
        if gain < HOT * left / SWAPS * math.log(1 - rng.random()):
            trade(chain, *pair)
        else:
            lacking -= gain
    if not all(wish.gain() for wish in wishes if wish.weight == MUST):
        raise ValueError("a value does not reach the register that it must have; try another order")
