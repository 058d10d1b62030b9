# SPDX-License-Identifier: MIT
"""A linked program: what goes into flash, and the names of its addresses."""

import bisect
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from .error import SimError, cross_tool, run_compiler

FLASH_BASE, FLASH_SIZE = 0x08000000, 1024 * 1024
SRAM = range(0x20000000, 0x20000000 + 128 * 1024)
CCM = range(0x10000000, 0x10000000 + 64 * 1024)


@dataclass(frozen=True)
class Chip:
    title: str
    elf_machine: str
    flash: range


ARM = Chip("Arm", "EM_ARM", range(FLASH_BASE, FLASH_BASE + FLASH_SIZE))
AVR = Chip("AVR", "EM_AVR", range(128 * 1024))


@dataclass(frozen=True)
class Image:
    flash: bytes
    symbols: dict[str, int]
    functions: list[tuple[int, str]]  # by address; static ones may share a name
    elf: bytes = field(default=b"", repr=False)  # for its debugging information
    base: int = FLASH_BASE
    ram: Sequence[range] = (SRAM, CCM)
    ram_in_flash: range = range(0)  # on a board whose code and variables share one memory

    def address(self, name: str) -> int:
        if name not in self.symbols:
            raise SimError(f"the image has no symbol {name}")
        return self.symbols[name]

    def function_at(self, address: int) -> str:
        index = bisect.bisect_right(self.functions, address, key=lambda function: function[0])
        return self.functions[index - 1][1] if index else "unnamed code"

    def locate(self, addresses: Sequence[int]) -> list[str]:
        """The function and source line of each."""
        if not addresses:
            return []
        with tempfile.NamedTemporaryFile() as file:
            file.write(self.elf)
            file.flush()
            command = (cross_tool("addr2line"), "-e", file.name, *map(hex, addresses))
            lines = run_compiler("find source lines", *command).splitlines()
        return [
            f"{self.function_at(address)} ({os.path.relpath(line.split(' (')[0])}, pc {address:#x})"
            for address, line in zip(addresses, lines, strict=True)
        ]


def load(path: Path, chip: Chip = ARM) -> Image:
    try:
        with path.open("rb") as file:
            elf = ELFFile(file)
            if elf["e_machine"] != chip.elf_machine or elf["e_type"] != "ET_EXEC":
                raise ELFError(f"not a linked {chip.title} program")
            return Image(_flash(elf, chip.flash), *read_symbols(elf), path.read_bytes())
    except (OSError, ELFError) as error:
        raise SimError(f"cannot load {path}: {error}") from error


def _flash(elf: ELFFile, span: range) -> bytes:
    """What the .bin file holds: each segment at its load address."""
    flash = bytearray()
    for segment in sorted(elf.iter_segments("PT_LOAD"), key=lambda segment: segment["p_paddr"]):
        if data := segment.data():
            offset = segment["p_paddr"] - span.start
            if not 0 <= offset <= len(span) - len(data):
                raise ELFError(f"the segment at {segment['p_paddr']:#010x} is not in flash")
            flash = flash.ljust(offset, b"\0") + data
    return bytes(flash)


def read_symbols(elf: ELFFile) -> tuple[dict[str, int], list[tuple[int, str]]]:
    symbols, functions = {}, []
    table = elf.get_section_by_name(".symtab")
    if isinstance(table, SymbolTableSection):
        for symbol in table.iter_symbols():  # global symbols come last, so they win
            address = symbol["st_value"]
            if symbol["st_info"]["type"] == "STT_FUNC":
                address &= ~1  # the Thumb bit
                functions.append((address, symbol.name))
            symbols[symbol.name] = address
    return symbols, sorted(functions)
