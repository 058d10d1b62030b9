# SPDX-License-Identifier: MIT
"""A program that was linked elsewhere, laid out in memory as its own headers say."""

import io
from collections.abc import Iterable
from pathlib import Path

from elftools.elf.constants import P_FLAGS, SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import ARMAttributesSection, SymbolTableSection

from .error import SimError
from .image import FLASH_SIZE, Image, read_symbols

Contents = list[tuple[int, bytes]]  # by address

_PAGE = 64 * 1024
_NEAR = 16 * 1024 * 1024  # A segment this near to the code is in the same memory.
_HEAP = 1024 * 1024  # after the variables
_MAX_BYTES = 256 * 1024 * 1024
# The values of Arm's build attributes that a Cortex-M4 runs: ARMv7-M, v6-M, v6S-M and v7E-M.
_RUNNABLE = {"TAG_CPU_ARCH": (10, 11, 12, 13), "TAG_CPU_ARCH_PROFILE": (0, ord("M"))}


def load(path: Path) -> tuple[Image, Contents]:
    """The image, and what its start-up code would leave in RAM."""
    try:
        return _lay_out(_read(path))
    except SimError as error:
        reason = str(error)
    except OSError as error:
        reason = str(error.strerror)
    except Exception as error:  # The parser meets damage with errors of every kind.
        reason = f"it is a damaged ELF file ({error})"
    raise SimError(f"cannot load {path}: {reason}")


def _require(holds: object, failure: str) -> None:
    if not holds:
        raise SimError(failure)


def _read(path: Path) -> bytes:
    size = path.stat().st_size
    _require(path.is_file(), "it is a folder" if path.is_dir() else "it is no regular file")
    _require(size <= _MAX_BYTES, "it is too large to be an image")
    data = path.read_bytes()
    _require(not data.startswith((b"!<arch>", b"!<thin>")), "it is an archive; link it first")
    _require(data.startswith(b"\x7fELF"), "it is not an ELF file; a .bin or .hex has no symbols")
    return data


def _check_kind(elf: ELFFile) -> None:
    _require(elf["e_machine"] == "EM_ARM", f"it is for {elf.get_machine_arch()}, not the Cortex-M4")
    _require(elf["e_type"] != "ET_REL", "it is an object file; link it first")
    _require(elf["e_type"] == "ET_EXEC", "it is not linked for fixed addresses")
    _require(elf.little_endian, "it is big-endian")
    section = elf.get_section_by_name(".ARM.attributes")
    if isinstance(section, ARMAttributesSection):
        groups = (g for vendor in section.iter_subsections("aeabi") for g in vendor.subsubsections)
        for each in (attribute for group in groups for attribute in group.attributes):
            fits = each.tag not in _RUNNABLE or each.value in _RUNNABLE[each.tag]
            _require(fits, "it is for another Arm processor, not the Cortex-M4")


def _lay_out(data: bytes) -> tuple[Image, Contents]:
    elf = ELFFile(io.BytesIO(data))
    _check_kind(elf)
    symbols, functions = _names(elf)
    segments = [each for each in elf.iter_segments("PT_LOAD") if each["p_memsz"]]
    code = [each for each in segments if each["p_flags"] & P_FLAGS.PF_X]
    _require(code, "it holds no code")
    _require(sum(each["p_memsz"] for each in segments) <= _MAX_BYTES, "it needs too much memory")
    _require(all(len(each.data()) == each["p_filesz"] for each in segments), "it is truncated")
    anchor = max(code, key=lambda each: each["p_filesz"])["p_vaddr"]
    contents = [(each["p_vaddr"], each.data().ljust(each["p_memsz"], b"\0")) for each in segments]
    near = [(at, part) for at, part in contents if abs(at - anchor) < _NEAR]
    far = [(at, part) for at, part in contents if abs(at - anchor) >= _NEAR]

    window = _pages(min(at for at, _ in near), max(at + len(part) for at, part in near))
    shared = _variables(elf, window)
    if shared and shared.stop == max(at + len(part) for at, part in near):
        window = _pages(window.start, window.stop + _HEAP)
        shared = range(shared.start, window.stop)
    flash = bytearray(b"\xff") * max(len(window), FLASH_SIZE)
    for at, part in near:
        flash[at - window.start : at - window.start + len(part)] = part
    ram = _merged(_pages(at, at + len(part) + _HEAP) for at, part in far)
    return Image(bytes(flash), symbols, functions, data, window.start, ram, shared), far


def _names(elf: ELFFile) -> tuple[dict[str, int], list[tuple[int, str]]]:
    """Assembly often leaves out the type, so any global label in the code counts as a function."""
    table = elf.get_section_by_name(".symtab")
    if not isinstance(table, SymbolTableSection):
        raise SimError("it is stripped of its symbols")
    named = {address for address, _ in read_symbols(elf)[1]}
    sections = list(elf.iter_sections())
    code = {n for n, each in enumerate(sections) if each["sh_flags"] & SH_FLAGS.SHF_EXECINSTR}
    functions = []
    for symbol in table.iter_symbols():
        address, info = symbol["st_value"] & ~1, symbol["st_info"]
        is_label = (info["type"], info["bind"]) == ("STT_NOTYPE", "STB_GLOBAL")
        is_function = info["type"] == "STT_FUNC" or (is_label and address not in named)
        if is_function and symbol["st_shndx"] in code:
            functions.append((address, symbol.name))
    return {name: address for address, name in functions}, sorted(functions)


def _variables(elf: ELFFile, window: range) -> range:
    """The span of those that lie in the same memory as the code."""
    kind = SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE
    ends = [
        end
        for each in elf.iter_sections()
        if each["sh_flags"] & kind == kind and each["sh_type"] in ("SHT_PROGBITS", "SHT_NOBITS")
        if each["sh_size"] and each["sh_addr"] in window and each.name != ".text"
        for end in (each["sh_addr"], each["sh_addr"] + each["sh_size"])
    ]
    return range(min(ends, default=0), max(ends, default=0))


def _pages(start: int, stop: int) -> range:
    return range(start - start % _PAGE, min(stop + -stop % _PAGE, 1 << 32))


def _merged(spans: Iterable[range]) -> list[range]:
    merged: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if merged and span.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(span.stop, merged[-1].stop))
        else:
            merged.append(span)
    return merged
