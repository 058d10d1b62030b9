# SPDX-License-Identifier: MIT
"""A physical STM32F4DISCOVERY, flashed through its ST-LINK and reached through a serial adapter."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager

from harness.link.handshake import WIRING, shake_hands
from harness.link.serial_port import SerialPort
from harness.project import FatalError, HarnessError
from harness.project.manifest import Implementation
from harness.targets.flashers import FLASHERS
from harness.targets.stamp import stamped
from harness.targets.target import Target


class BoardPort(SerialPort):
    def receive(self) -> bytes:
        if data := super().receive():
            return data
        # Not fatal: if only this image hangs, the next flash revives the board.
        raise HarnessError(
            f"the board fell silent for {self.timeout} s.\n{WIRING}\n"
            "Check its power too. A slow build needs a longer --timeout."
        )


class Board(Target):
    name = "board"
    description = "a physical STM32F407"
    time_unit = "measured cycles"
    parallel = False

    _flasher = FLASHERS["st-flash"]

    def configure(self, options: argparse.Namespace) -> None:
        super().configure(options)
        self._flasher, self._probe = FLASHERS[options.flasher], options.probe
        self._port, self._timeout = options.port, options.timeout

    @property
    def packages(self) -> str:
        return self._flasher.packages

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[BoardPort]:
        binary, stamp = stamped(self.elf(impl, image).with_suffix(".bin").read_bytes())
        self.require_unchanged(impl)
        # The port comes first: it locks other runs out, and hears a crash at start-up.
        with closing(BoardPort(self._port, self.baud, self._timeout)) as port:
            self._flasher.flash(binary, self._probe)
            if shake_hands(port).stamp != stamp:
                raise FatalError(
                    f"the board on {port.name} runs a stale image, not the one just written.\n"
                    "With several boards, --probe and --port must name the same one."
                )
            yield port
