# SPDX-License-Identifier: MIT
"""Routines for this machine in a process that Valgrind or the sanitizers can watch."""

import os
import shlex
import struct
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.machines.remote import Remote, symbols_in
from harness.project import HarnessError
from harness.project.manifest import shared_includes
from harness.project.process import ProcessPort, running
from harness.project.processor import compiler
from harness.sim.error import run_compiler
from harness.sim.routines import Block, Call

SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
VALGRIND = ("valgrind", "--quiet", "--error-exitcode=1", "--exit-on-first-error=yes")

# These follow checked_driver.c.
_ADMIT, _FORBID, _CLASSIFY = range(3, 6)
_ARGUMENTS = 8
_REGISTERS = {f"ymm{number}": 32 for number in range(16)}
_REGISTERS |= dict.fromkeys(("rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"), 8)

_REPORT_LINES = 12


class Checked(Remote):
    """All but a call's own buffers is out of bounds, and to Valgrind a secret is undefined."""

    guard_bytes = 0
    _gap = 4096
    public_results: Collection[str] = ()  # the functions whose result must not be secret
    shows_residue = False  # whether a call gives its registers and dead stack; this needs AVX2

    def lend(self, address: int, block: Block) -> None:
        undefined = block.secret_bytes if block.is_input else len(block.data)
        self._classify(address + len(block.data) - undefined, undefined)

    def reclaim(self, address: int, block: Block) -> None:
        self._send(_FORBID, address, len(block.data))

    def _classify(self, address: int, size: int) -> None:
        self._send(_CLASSIFY, address, size)

    def _reserve(self, size: int, misalign: int) -> int:
        self._send(_ADMIT, address := super()._reserve(size, misalign), size)
        return address

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        words = [self.address(name), name in self.public_results, self.shows_residue, *args]
        words += [0] * (_ARGUMENTS - len(args))
        self.write(self.address("driver_request"), struct.pack(f"={len(words)}Q", *words))
        value = self._run()
        if not self.shows_residue:
            return Call(value)
        return Call(value, dead_stack=self._dead_stack(), registers=self._registers(_REGISTERS))


class Executable:
    """Built with CC, OPT and LTO as Make takes them."""

    def __init__(self, inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str]) -> None:
        self._folder = TemporaryDirectory()
        self._path = Path(self._folder.name) / "program"
        run_compiler(
            "build for this machine",
            *(*compiler(), *shlex.split(os.environ.get("OPT") or "-O2")),
            *(["-flto"] if os.environ.get("LTO") else []),
            "-Wl,-z,now",  # a lazy binding would save the registers far down the stack
            *("-no-pie", "-std=c99", "-gdwarf-4", "-g1"),  # Valgrind 3.19 cannot read DWARF 5
            *(*flags, *(f"-I{folder}" for folder in shared_includes())),
            *(f"-Wl,-u,{root}" for root in roots),
            *(Path(__file__).with_name("checked_driver.c"), *inputs),
            f"-o{self._path}",
        )
        self._symbols: Mapping[str, int] = {name: at for at, name in symbols_in(self._path)}

    @contextmanager
    def started(self, under: Sequence[str] = ()) -> Iterator[Checked]:
        """An error quotes the beginning of the watcher's report."""
        log = self._path.with_suffix(".log")
        with log.open("w") as file, running([*under, self._path], stderr=file.fileno()) as process:
            try:
                yield Checked(self._symbols, ProcessPort.on_pipes("the program", process))
            except HarnessError as error:
                report = log.read_text(errors="replace").splitlines()[:_REPORT_LINES]
                raise HarnessError("\n".join([str(error), *report])) from None
