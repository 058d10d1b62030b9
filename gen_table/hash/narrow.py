# SPDX-License-Identifier: MIT
"""Chooses 16-bit encodings, since code that misses the flash's cache is paid for by the byte."""

from collections.abc import Iterable
from typing import NamedTuple

from gen_table.hash.registers import Stay, Wish

LOW_REGISTERS = {f"r{i}" for i in range(8)}
STALL = 2  # the halfwords that must be saved to make up for a lost cycle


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


def _widths(may_be_narrow: Iterable[bool]) -> str:
    """An n or a w for each instruction, for the cheapest code that starts and ends on a word.

    After a load, the third wide instruction in a row that straddles a word loses a cycle.
    """
    best = {(False, 0): (0, "")}  # by whether the address is odd, and the straddlers in a row
    for may in may_be_narrow:
        options = []
        for (odd, run), (cost, chosen) in best.items():
            lost = STALL * (odd and run == 2)
            options.append((cost + 2 + lost, chosen + "w", (odd, min(run + 1, 3) * odd)))
            if may:
                options.append((cost + 1, chosen + "n", (not odd, 0)))
        best = {state: (cost, chosen) for cost, chosen, state in sorted(options, reverse=True)}
    return best[False, 0][1]


def listing(instructions: Iterable[Instruction]) -> list[str]:
    code = list(instructions)
    chosen = _widths((narrow is not None for _, narrow, _ in code))
    lines = []
    for (wide, narrow, comment), width in zip(code, chosen, strict=True):
        mnemonic, operands = narrow if narrow and width == "n" else wide
        lines.append(f"{mnemonic:<8}{operands:<24}@ {comment}".rstrip("@ "))
    return lines
