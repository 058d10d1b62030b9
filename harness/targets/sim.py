# SPDX-License-Identifier: MIT
"""The board's own image, on the simulator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path

from harness.project.manifest import Implementation
from harness.project.settings import FULL_MHZ
from harness.sim import Board, Call, Kernels
from harness.targets.target import Target


class SimPort:
    def __init__(self, board: Board) -> None:
        self._board = board

    def send(self, data: bytes) -> None:
        self._board.write(data)

    def receive(self) -> bytes:
        # The board stops short as soon as the firmware waits for us.
        return self._board.read(1 << 16)

    def watch(self, function: str) -> None:
        self._board.watch(function, cold=True)

    def profile(self, function: str) -> Counter[str]:
        return self._board.profile(function)

    def waits(self) -> int:
        """It combines the readings of the counter as common/firmware/operation.c does."""
        idle, start, *draws, stop = readings = self._board.peripherals.dwt.waits_at_readings
        readings.clear()
        in_randombytes = sum(draws[1::2]) - sum(draws[::2])
        return stop - start - (start - idle) - in_randombytes


class _KernelsAtFullClock(Kernels):
    def _execute(self, name: str, args: Sequence[int]) -> Call:
        call = super()._execute(name, args)
        return replace(call, cycles=call.cycles_168, profile=call.profile_168)


class Sim(Target):
    name = "sim"
    description = "a simulated STM32F407"
    time_unit = "modelled cycles"
    profiles = True

    def machine(
        self, inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str]
    ) -> Kernels:
        return (_KernelsAtFullClock if self.clock == FULL_MHZ else Kernels)(inputs, roots, flags)

    def open(self, impl: Implementation, image: str, seed: int) -> AbstractContextManager[SimPort]:
        return simulated(self.elf(impl, image), seed, self.baud)


@contextmanager
def simulated(elf: Path, seed: int, baud: int) -> Iterator[SimPort]:
    with Board(elf, seed, baud) as board:
        yield SimPort(board)
