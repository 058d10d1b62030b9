# SPDX-License-Identifier: MIT
"""Makes straight-line code short, since what misses the flash's cache is paid for by the byte.

Only r0-r7 have 16-bit encodings. `rename` moves values to the registers that they wish for, and
`listing` then decides which of those encodings to use.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

LOW_REGISTERS = {f"r{i}" for i in range(8)}
SWAPS = 40_000
HOT = 0.4  # the first temperature, in narrow instructions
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


class Instruction(NamedTuple):
    wide: tuple[str, str]  # the mnemonic and the operands
    narrow: tuple[str, str] | None
    comment: str


def logical(mnemonic: str, result: str, left: str, right: str, comment: str = "") -> Instruction:
    """The narrow form overwrites an operand, and the flags."""
    overwritten = (left,) if mnemonic == "bic" else (left, right)
    narrow = None
    if result in overwritten and {left, right} <= LOW_REGISTERS:
        narrow = f"{mnemonic}s.n", f"{result}, {right if result == left else left}"
    return Instruction((f"{mnemonic}.w", f"{result}, {left}, {right}"), narrow, comment)


def narrow_logical(mnemonic: str, result: Stay, left: Stay, right: Stay) -> Wish:
    return Wish((result, left, right), lambda *names: bool(logical(mnemonic, *names).narrow))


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


def _widths(may_be_narrow: Iterable[bool], stall: int) -> str:
    """An n or a w for each instruction, for the cheapest code that starts and ends on a word.

    After a load, the third wide instruction in a row that straddles a word loses a cycle, which
    is priced at `stall` halfwords.
    """
    best = {(False, 0): (0, "")}  # by whether the address is odd, and the straddlers in a row
    for may in may_be_narrow:
        options = []
        for (odd, run), (cost, chosen) in best.items():
            lost = stall * (odd and run == 2)
            options.append((cost + 2 + lost, chosen + "w", (odd, min(run + 1, 3) * odd)))
            if may:
                options.append((cost + 1, chosen + "n", (not odd, 0)))
        best = {state: (cost, chosen) for cost, chosen, state in sorted(options, reverse=True)}
    return best[False, 0][1]


def listing(instructions: Iterable[Instruction], stall: int) -> list[str]:
    code = list(instructions)
    chosen = _widths((narrow is not None for _, narrow, _ in code), stall)
    lines = []
    for (wide, narrow, comment), width in zip(code, chosen, strict=True):
        mnemonic, operands = narrow if narrow and width == "n" else wide
        lines.append(f"{mnemonic:<8}{operands:<24}@ {comment}".rstrip("@ "))
    return lines
