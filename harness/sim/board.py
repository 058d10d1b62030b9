# SPDX-License-Identifier: MIT
"""A whole firmware image, seen through its serial port."""

import struct
from collections import Counter
from pathlib import Path

from harness.project.settings import CYCLE_LIMIT

from . import faults, image
from .error import SimError
from .machine import Machine
from .native import SP, Stop
from .peripherals import Peripherals
from .profiler import Profiler
from .self_test import check_unicorn


class Board:
    """Stands in for a pyserial port. The chip starts from reset, and runs only during read().

    `baud` is the rate at the host's end of the cable. With `deliver_faults`, a fault goes to the
    firmware's handler, as on silicon, instead of raising SimError.
    """

    def __init__(
        self, elf: Path, seed: int = 0, baud: int = 38400, deliver_faults: bool = False
    ) -> None:
        check_unicorn()
        self.cycle_limit = CYCLE_LIMIT  # for one read()
        self._machine = Machine(image.load(elf))
        self.peripherals = Peripherals(self._machine, seed, baud)
        self._profiler = Profiler(self._machine)
        self._deliver_faults = deliver_faults
        self._in_handler = False
        self._finished = False
        self._failure: SimError | None = None

        stack_top, self._reset = struct.unpack("<II", self._machine.read(image.FLASH_BASE, 8))
        self._machine.set(SP, stack_top)
        self._machine.jump(self._reset)

    def write(self, data: bytes) -> int:
        self.peripherals.usart.to_chip.extend(data)
        return len(data)

    def read(self, size: int = 1) -> bytes:
        """Returns fewer bytes only if the firmware waits for input, or has come to its end."""
        if self._failure:
            raise self._failure
        usart = self.peripherals.usart
        usart.wanted = size
        limit = self._machine.state.cycles + self.cycle_limit
        try:
            while len(usart.from_chip) < size and not usart.starved and not self._finished:
                self._run(limit)
        except SimError as failure:
            self._failure = failure
            raise
        data = bytes(usart.from_chip[:size])
        del usart.from_chip[:size]
        return data

    def _run(self, limit: int) -> None:
        machine = self._machine
        stop = machine.run(limit)
        if stop is Stop.BREAKPOINT:
            self._profiler.on_breakpoint()
        elif stop is Stop.SPINNING and self._may_rest():
            self._finished = True
        elif stop in faults.STATUS and self._deliver_faults and not self._in_handler:
            self._in_handler = True
            faults.take(machine, self.peripherals.scb, stop)
        elif stop is not Stop.PAUSED:
            raise machine.fault(stop)

    def _may_rest(self) -> bool:
        """An endless loop is no hang after main, or in the fault handler."""
        function_at = self._machine.image.function_at
        return self._in_handler or function_at(self._machine.state.pc) == function_at(self._reset)

    def watch(self, *names: str, cold: bool = False) -> None:
        """Profiles every later call of these functions. That changes no cycle count, unless `cold`
        has the flash's caches emptied as each call starts."""
        for name in names:
            self._profiler.watch(name, cold)

    def profile(self, name: str) -> Counter[str]:
        """Cycles by function of the last finished call of a watched function, callees included."""
        return self._profiler.last_call(name)

    def close(self) -> None:
        self._machine.close()

    def __enter__(self) -> "Board":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
