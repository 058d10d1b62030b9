# SPDX-License-Identifier: MIT
"""What a call executes, read from QEMU's log. The driver's own instructions are left out."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, dropwhile
from tempfile import NamedTemporaryFile

from harness.machines.aarch64 import Image, Program
from harness.project import HarnessError

Action = Callable[[Program], object]
Access = tuple[int, ...]
"""An instruction's address, then the values of the registers that it reveals."""

# The listing of a block as it is translated, or the address of one as it is executed.
_EVENT = re.compile(rb"(?m)^(?:((?:0x\w+: +\w{8} .*\n)+)|Trace [^/]*/(\w+))")
_REGISTER = re.compile(r"\b[xw]\d+\b")
_ADDRESS = re.compile(r"\[(?:x\d+|sp)\b.*")


def blocks(image: Image, action: Action) -> list[range]:
    """The addresses in each straight run of instructions."""
    translated: dict[int, range] = {}
    path = []
    for listing, digits in _EVENT.findall(_log(image, action, ["-d", "in_asm,exec,nochain"])):
        if listing:
            start = int(listing.partition(b":")[0], 16)
            translated[start] = range(start, start + 4 * listing.count(b"\n"), 4)
        elif block := translated.get(int(digits, 16)):
            path.append(block)
        else:
            raise HarnessError("this QEMU does not list the instructions that it executes")
    after_start = dropwhile(lambda block: block.start != image.symbols["main"], path)
    if path := [block for block in after_start if block.start not in image.driver]:
        return path
    raise HarnessError("QEMU's log shows no instruction; its format may have changed")


def instructions(image: Image, action: Action) -> list[int]:
    """The address of each instruction."""
    return list(chain.from_iterable(blocks(image, action)))


def accesses(image: Image, action: Action, path: Iterable[range]) -> list[Access]:
    """Each instruction that reveals a register, given the `blocks` of the same action.

    A dump of the registers is slow, so QEMU makes one for those instructions alone."""
    covered = set(chain.from_iterable(set(path)))
    watched = {at: names for at in covered if (names := revealed(image, at))}
    main = image.symbols["main"]
    ranges = ",".join(f"{at:#x}+4" for at in (main, *watched))
    log = _log(image, action, ["-d", "cpu,nochain", "-dfilter", ranges], stepped=True)
    dumps = ((int(dump[:16], 16), dump) for dump in log.split(b" PC=")[1:])
    return [
        (at, *(_value(dump, name) for name in watched[at]))
        for at, dump in dropwhile(lambda pair: pair[0] != main, dumps)
        if at != main
    ]


def revealed(image: Image, address: int) -> list[str]:
    """The registers that make an address, move sp or are divided. Those that move sp stand for
    every later access at a constant offset from it."""
    text = image.instruction(address)
    if operand := _ADDRESS.search(text):
        return _REGISTER.findall(operand[0])
    mnemonic, _, operands = text.partition(" ")
    if mnemonic in ("udiv", "sdiv", "dc") or operands.startswith("sp,"):
        return _REGISTER.findall(operands.partition(",")[2])
    return []


def _value(dump: bytes, register: str) -> int:
    end = dump.index(b"X%02d=" % int(register[1:])) + 20
    return int(dump[end - (16 if register[0] == "x" else 8) : end], 16)


def _log(image: Image, action: Action, options: list[str], stepped: bool = False) -> bytes:
    with NamedTemporaryFile() as log:
        with image.started([*options, "-D", log.name], stepped) as program:
            action(program)
        return log.read()
