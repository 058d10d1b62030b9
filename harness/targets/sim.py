# SPDX-License-Identifier: MIT
"""The board's own image, on the simulator."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from harness.project.manifest import Implementation
from harness.sim import Board, Kernels
from harness.targets.target import Target

_MODELLED_MHZ = 24  # the flash needs no wait states at this clock


class SimPort:
    def __init__(self, board: Board) -> None:
        self._board = board

    def send(self, data: bytes) -> None:
        self._board.write(data)

    def receive(self) -> bytes:
        # The board stops short as soon as the firmware waits for us.
        return self._board.read(1 << 16)

    def watch(self, function: str) -> None:
        self._board.watch(function)

    def profile(self, function: str) -> Counter[str]:
        return self._board.profile(function)


class Sim(Target):
    name = "sim"
    description = "a simulated STM32F407 with no flash wait states"
    time_unit = "modelled cycles"
    profiles = True
    machine = Kernels

    def configure(self, options: argparse.Namespace) -> None:
        super().configure(options)
        self.description, self.time_unit = type(self).description, type(self).time_unit
        if self.clock != _MODELLED_MHZ:
            self.description += f"; a board at {self.clock} MHz has them, and takes more cycles"
            self.time_unit += f" at {_MODELLED_MHZ} MHz, not {self.clock}"

    def open(self, impl: Implementation, image: str, seed: int) -> AbstractContextManager[SimPort]:
        return simulated(self.elf(impl, image), seed, self.baud)


@contextmanager
def simulated(elf: Path, seed: int, baud: int) -> Iterator[SimPort]:
    with Board(elf, seed, baud) as board:
        yield SimPort(board)
