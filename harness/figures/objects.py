# SPDX-License-Identifier: MIT
"""What the compiler's output says about an implementation."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from harness.project import ROOT
from harness.project.manifest import Implementation
from harness.targets import Target

_HASHES = ROOT / "common" / "hash"


@dataclass(frozen=True)
class Size:
    """In bytes, divided as binutils' `size` does it: constants count as text."""

    text: int
    data: int
    bss: int


def flash_bytes(target: Target, impl: Implementation) -> int:
    size = _size([target.footprint(impl)])
    return size.text + size.data


def own_size(target: Target, impl: Implementation) -> Size:
    """By pqm4's rule: every object but the hashes, whether the KEM calls it or not."""
    return _size(path for path, hashes in _objects(target, impl).items() if not hashes)


def hash_functions(target: Target, impl: Implementation) -> set[str]:
    paths = (path for path, hashes in _objects(target, impl).items() if hashes)
    return {name for path in paths for name in _functions(path)}


def _objects(target: Target, impl: Implementation) -> dict[Path, bool]:
    """Each object, and whether it is part of a hash."""
    sources = impl.sources + impl.shared_sources
    return {target.object_of(impl, path): path.is_relative_to(_HASHES) for path in sources}


def _functions(path: Path) -> list[str]:
    with path.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        return [s.name for s in table.iter_symbols() if s["st_info"]["type"] == "STT_FUNC"]


def _size(paths: Iterable[Path]) -> Size:
    totals = {"text": 0, "data": 0, "bss": 0}
    for path in paths:
        with path.open("rb") as file:
            for section in ELFFile(file).iter_sections():
                if section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
                    kind = "data" if section["sh_flags"] & SH_FLAGS.SHF_WRITE else "text"
                    kind = "bss" if section["sh_type"] == "SHT_NOBITS" else kind
                    totals[kind] += section["sh_size"]
    return Size(**totals)
