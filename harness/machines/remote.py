# SPDX-License-Identifier: MIT
"""Routines in a process of their own, whose driver lends its memory over a pair of pipes.

A message is three words. The driver's give a reason for stopping and two values. Ours give a
command, an address and a length; RESUME has the result of randombytes in place of the address."""

import re
import struct
from collections.abc import Mapping
from pathlib import Path

from harness.project import HarnessError
from harness.project.process import ProcessPort
from harness.sim.error import run_compiler
from harness.sim.routines import Routines

_MESSAGE = struct.Struct("<3Q")
_RETURNED, _DRAWS, _DECLASSIFIES = range(3)
_RESUME, _READ, _WRITE = range(3)
_AREA_BYTES = 1 << 18  # of driver_buffers, and of driver_stack


def symbols_in(path: Path, nm: str = "nm") -> list[tuple[int, str]]:
    """By address."""
    listing = re.findall(r"(?m)^(\w+) \w (\S+)$", run_compiler("list the symbols", nm, path))
    return sorted((int(address, 16), name) for address, name in listing)


class Remote(Routines):
    word_bytes = 8
    _alignment = 16

    def __init__(self, symbols: Mapping[str, int], port: ProcessPort) -> None:
        self._symbols, self._port, self._received = symbols, port, bytearray()
        super().__init__(range(symbols["driver_buffers"], symbols["driver_buffers"] + _AREA_BYTES))
        self._take(_MESSAGE.size)

    def address(self, name: str) -> int:
        if name not in self._symbols:
            raise HarnessError(f"the program has no symbol {name}")
        return self._symbols[name]

    def read(self, address: int, size: int) -> bytes:
        self._send(_READ, address, size)
        return self._take(size)

    def write(self, address: int, data: bytes) -> None:
        self._send(_WRITE, address, len(data), data)

    def _run(self) -> int:
        """Lets the driver make its call, and gives the first value of its last message."""
        answer = 0
        while True:
            self._send(_RESUME, answer % 2**64, 0)
            reason, address, size = _MESSAGE.unpack(self._take(_MESSAGE.size))
            if reason == _RETURNED:
                return int(address)
            if reason == _DRAWS:
                answer = self._draw(address, size)
            else:
                self._declassify(address, size)

    def _registers(self, sizes: Mapping[str, int]) -> dict[str, bytes]:
        self._send(_READ, self.address("driver_registers"), sum(sizes.values()))
        return {name: self._take(size) for name, size in sizes.items()}

    def _dead_stack(self) -> bytes:
        return self.read(self.address("driver_stack"), _AREA_BYTES)

    def _send(self, command: int, address: int, size: int, data: bytes = b"") -> None:
        self._port.send(_MESSAGE.pack(command, address, size) + data)

    def _take(self, size: int) -> bytes:
        while len(self._received) < size:
            self._received += self._port.receive()
        data = bytes(self._received[:size])
        del self._received[:size]
        return data
