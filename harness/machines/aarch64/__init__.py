# SPDX-License-Identifier: MIT
"""AArch64 code on a machine of any kind: QEMU runs it, and its log says what was executed."""

import os
import platform
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.machines.remote import Remote, symbols_in
from harness.project import HarnessError
from harness.project.manifest import shared_includes
from harness.project.process import ProcessPort, running
from harness.sim.error import run_compiler
from harness.sim.routines import Call

CORE = "cortex-a72"
QEMU = ("qemu-aarch64", "-cpu", CORE)
CROSS = "aarch64-linux-gnu-"

_DRIVER = Path(__file__).with_name("driver.S")
_REGISTERS = {f"x{n}": 8 for n in range(30)} | {f"v{n}": 16 for n in range(32)}
_KEPT = (*(f"x{n}" for n in range(19, 30)), *(f"v{n}" for n in range(8, 16)))  # their low 8 bytes
_LISTING_BYTES = 16384
_PAINT = b"\xa5"


def is_native() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "aarch64")


class Image:
    """A static executable. `inputs` are sources, objects, archives and the compiler's flags."""

    def __init__(self, inputs: Sequence[str | Path], functions: Sequence[str]) -> None:
        self._folder = TemporaryDirectory()
        self.path = Path(self._folder.name) / "image"
        flags = [*(f"-I{folder}" for folder in shared_includes()), *(f"-u{f}" for f in functions)]
        command = f"{CROSS}gcc", "-static", _DRIVER, *inputs, *flags, "-o", self.path
        run_compiler("build for AArch64", *command)
        self._starts = symbols_in(self.path, f"{CROSS}nm")
        self.symbols = {name: address for address, name in self._starts}
        self._instructions: dict[int, str] = {}
        if missing := [name for name in functions if name not in self.symbols]:
            raise HarnessError(f"the AArch64 build lacks {', '.join(missing)}")
        self.driver = range(self.symbols["driver_start"], self.symbols["driver_end"])

    def instruction(self, address: int) -> str:
        """In the assembler's syntax. Most of the image is a C library that never runs, so only
        the neighbourhood is disassembled."""
        if address not in self._instructions:
            start = address - address % _LISTING_BYTES
            window = f"--start-address={start}", f"--stop-address={start + _LISTING_BYTES}"
            command = f"{CROSS}objdump", "-d", "--no-show-raw-insn", *window, self.path
            listing = run_compiler("disassemble", *command)
            for at, text in re.findall(r"(?m)^ *(\w+):\t([^/\n]*)", listing):
                self._instructions[int(at, 16)] = " ".join(text.split())
        return self._instructions[address]

    def function_at(self, address: int) -> tuple[int, str]:
        """Its start and its name."""
        return self._starts[bisect(self._starts, (address + 1,)) - 1]

    def place(self, address: int) -> str:
        """An instruction, and where it is."""
        start, name = self.function_at(address)
        return f"`{self.instruction(address)}` at {name}+{address - start:#x}"

    @contextmanager
    def started(self, options: Sequence[str] = (), stepped: bool = False) -> Iterator["Program"]:
        """`options` are for QEMU. If `stepped`, each instruction is a block of its own."""
        emulator = [*QEMU, *options] if options or not is_native() else []
        # The name changed in QEMU 8.1, and an unknown variable, unlike an option, is ignored.
        stepping = dict.fromkeys(("QEMU_SINGLESTEP", "QEMU_ONE_INSN_PER_TB") * stepped, "1")
        with running([*emulator, self.path], env=os.environ | stepping) as process:
            yield Program(self.symbols, ProcessPort.on_pipes("the AArch64 program", process))


class Program(Remote):
    """Every call is held to the calling convention."""

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        given = {f"x{n}": word for n, word in enumerate(args)} | {"x16": self.address(name)}
        before = {
            each: given[each].to_bytes(size, "little") if each in given else _PAINT * size
            for each, size in _REGISTERS.items()
        }
        self.write(self.address("driver_registers"), b"".join(before.values()))
        self._run()
        after = self._registers(_REGISTERS)
        if lost := [each for each in _KEPT if after[each][:8] != before[each][:8]]:
            raise HarnessError(f"{name} does not preserve {', '.join(lost)}")
        value = int.from_bytes(after["x0"], "little")
        return Call(value, dead_stack=self._dead_stack(), registers=after)
