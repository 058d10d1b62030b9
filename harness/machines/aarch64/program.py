"""Functions linked with driver.S, and calls of them in a process of their own."""

import os
import re
import struct
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.machines.aarch64 import CROSS, QEMU, is_native, tool
from harness.project import HarnessError
from harness.project.manifest import shared_includes
from harness.project.process import ProcessPort, running

SLOT_BYTES = 16384
REGISTERS = {f"x{n}": 8 for n in range(30)} | {f"v{n}": 16 for n in range(32)}

_DRIVER = Path(__file__).with_name("driver.S")
_MESSAGE = struct.Struct("<3Q")
_RETURNED, _DRAWS, _DECLASSIFIES = range(3)
_RESUME, _READ, _WRITE = range(3)
_LISTING_BYTES = 16384
_PAINT = b"\xa5"

Source = Callable[[int], bytes | None]
"""Stands for randombytes. None is a failure."""


class Image:
    """A static executable. `inputs` are sources, objects, archives and the compiler's flags."""

    def __init__(self, inputs: Sequence[str | Path], functions: Sequence[str]) -> None:
        self._folder = TemporaryDirectory()
        self.path = Path(self._folder.name) / "image"
        flags = [*(f"-I{folder}" for folder in shared_includes()), *(f"-u{f}" for f in functions)]
        tool(f"{CROSS}gcc", "-static", _DRIVER, *inputs, *flags, "-o", self.path)
        listing = re.findall(r"(?m)^(\w+) \w (\S+)$", tool(f"{CROSS}nm", self.path))
        self.symbols = {name: int(address, 16) for address, name in listing}
        self._instructions: dict[int, str] = {}
        self._starts = sorted((int(address, 16), name) for address, name in listing)
        if missing := [name for name in functions if name not in self.symbols]:
            raise HarnessError(f"the AArch64 build lacks {', '.join(missing)}")
        self.driver = range(self.symbols["driver_start"], self.symbols["driver_end"])
        buffers = self.symbols["driver_buffers"]
        self.slots = range(buffers, self.symbols["driver_registers"], SLOT_BYTES)

    def instruction(self, address: int) -> str:
        """In the assembler's syntax. Most of the image is a C library that never runs, so only
        the neighbourhood is disassembled."""
        if address not in self._instructions:
            start = address - address % _LISTING_BYTES
            window = f"--start-address={start}", f"--stop-address={start + _LISTING_BYTES}"
            listing = tool(f"{CROSS}objdump", "-d", "--no-show-raw-insn", *window, self.path)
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
            yield Program(self, ProcessPort.on_pipes("the AArch64 program", process))


@dataclass(frozen=True)
class Call:
    value: int
    registers: dict[str, bytes]
    declassified: list[bytes]


class Program:
    def __init__(self, image: Image, port: ProcessPort) -> None:
        self._symbols, self._port, self._received = image.symbols, port, bytearray()
        self._take(_MESSAGE.size)

    def read(self, address: int, size: int) -> bytes:
        self._port.send(_MESSAGE.pack(_READ, address, size))
        return self._take(size)

    def write(self, address: int, data: bytes) -> None:
        self._port.send(_MESSAGE.pack(_WRITE, address, len(data)) + data)

    def dead_stack(self) -> bytes:
        """All that lies below sp."""
        bottom, top = self._symbols["driver_stack"], self._symbols["driver_stack_top"]
        return self.read(bottom, top - bottom)

    def call(
        self,
        function: str,
        words: Sequence[int],
        randombytes: Source | None = None,
        declassified: Sequence[bytes] = (),
    ) -> Call:
        """What the function hands to ntru_m4_declassify is replaced by `declassified`, if given."""
        given = {f"x{n}": word for n, word in enumerate(words)} | {"x16": self._symbols[function]}
        before = {
            name: given[name].to_bytes(size, "little") if name in given else _PAINT * size
            for name, size in REGISTERS.items()
        }
        self.write(self._symbols["driver_registers"], b"".join(before.values()))
        seen: list[bytes] = []
        reason, address, size = self._resume(0)
        while reason != _RETURNED:
            if reason == _DRAWS:
                data = randombytes(size) if randombytes else None
            else:
                replaced = len(seen) < len(declassified)
                data = declassified[len(seen)][:size] if replaced else self.read(address, size)
                seen.append(data)
            self.write(address, data or b"")
            reason, address, size = self._resume(data is None)
        self._port.send(
            _MESSAGE.pack(_READ, self._symbols["driver_registers"], sum(REGISTERS.values()))
        )
        after = {name: self._take(size) for name, size in REGISTERS.items()}
        kept = [*(f"x{n}" for n in range(19, 30)), *(f"v{n}" for n in range(8, 16))]
        if lost := [name for name in kept if after[name][:8] != before[name][:8]]:
            raise HarnessError(f"{function} does not preserve {', '.join(lost)}")
        return Call(int.from_bytes(after["x0"][:4], "little", signed=True), after, seen)

    def _resume(self, value: int) -> tuple[int, ...]:
        self._port.send(_MESSAGE.pack(_RESUME, value, 0))
        return _MESSAGE.unpack(self._take(_MESSAGE.size))

    def _take(self, size: int) -> bytes:
        while len(self._received) < size:
            self._received += self._port.receive()
        data = bytes(self._received[:size])
        del self._received[:size]
        return data
